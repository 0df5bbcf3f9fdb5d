package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestTheSecondFindingOfALineOpensInView(t *testing.T) {
	dir := crowdedFolder(t)
	write(t, filepath.Join(dir, "n000.md"),
		"---\ntype: user\n---\n"+strings.Repeat("[[n001]] [[a]] [[b]] [[c]] [[d]] [[e]] ", 3)+"[[last]]\n")
	b := openAudit(t, 1300, dir)
	b.do(choose("rule", "link-unwritten"), click("#rows li:last-child a"))
	b.expect(inSight("#details .finding.current")+` + document.querySelector(".line.current + .finding").textContent`,
		"true", "last")
}

func TestSearchReadsTheIndexButNotTheKeysOfHeaders(t *testing.T) {
	dir := mixedFolder(t)
	write(t, filepath.Join(dir, "MEMORY.md"), "# Quayside\n- [A](a.md)\n")
	write(t, filepath.Join(dir, "a.md"),
		"---\ntags: [glaze]\nmetadata:\n  node_type: memory\n  type: user\n  originSessionId: abc\n---\nText.\n")
	write(t, filepath.Join(dir, "b.md"), "---\ntype: user\n---\nOne session is enough.\n")
	b := openAudit(t, 1300, dir)
	const matches = `$("matches").textContent + "."`
	b.do(script(`go({search: "quayside"})`)).expect(matches, "0 of 3 notes, and MEMORY.md.").expect(details, "Quayside")
	b.do(script(`go({search: "session"})`)).expect(matches, "1 of 3 notes.").expect(details, "One session")
	b.do(script(`go({search: "memory"})`)).expect(matches, "0 of 3 notes")
	b.do(script(`go({search: "glaze"})`)).expect(matches, "1 of 3 notes.")
}

func TestTheBannerLeadsToTheChangesThatWait(t *testing.T) {
	privateState(t)
	dir := mixedFolder(t)
	output(t, "review", "--accept", dir)
	write(t, filepath.Join(dir, "a.md"), "---\ntype: user\n---\nChanged.\n")
	err := os.Remove(filepath.Join(dir, "shop-notes.md"))
	if err != nil {
		t.Fatal(err)
	}
	openAudit(t, 1300, dir).do(click("#remarks a")).
		expect(details, "a · changed, waits", "shop-notes.md · removed, waits")
}

func TestTheGraphKeepsItsPlaceWhileANoteIsOpen(t *testing.T) {
	const place = `[view.zoom, view.x, view.y].join()`
	b := openAudit(t, 1300, crowdedFolder(t))
	b.do(click("#zoom-in"), click("#zoom-in"),
		script("view.panBy(90, 40); window.was = "+place+"; window.height = view.height"))
	b.do(click("#details .stops a")).expect("view.height < height", "true")
	b.do(chromedp.KeyEvent(kb.Escape)).expect("view.height === height && was === "+place, "true")
}

func TestGoingBackPutsTheFocusOnTheSameHit(t *testing.T) {
	const focused = `document.activeElement.textContent`
	b := openAudit(t, 1300, crowdedFolder(t))
	b.do(script(`go({search: "item1"}); document.querySelector(".listed a").focus()`),
		chromedp.KeyEvent(kb.ArrowDown+kb.ArrowDown))
	b.expect(focused, "n011").do(chromedp.KeyEvent(kb.Enter)).expect(details, "Links to")
	b.do(script("history.back()")).expect(details, "Matching notes").expect(focused+` + "."`, "n011.")
	b.do(chromedp.KeyEvent(kb.Enter)).expect(details, "Links to")
	b.do(chromedp.Focus(chromedp.CSS(".heading a")), chromedp.KeyEvent(kb.Enter)).
		expect(`"." + `+focused+` + "."`, ".n011.")
}

func TestAHitInMidNoteKeepsTheTitleAndTheWayBackOnAPhone(t *testing.T) {
	dir := mixedFolder(t)
	filler := strings.Repeat("Filler.\n\n", 100)
	write(t, filepath.Join(dir, "a.md"), "---\ntype: user\n---\n"+filler+"Needle.\n\n"+filler)
	b := openAudit(t, 390, dir)
	b.do(chromedp.SendKeys(chromedp.CSS("#search"), "needle"), click("#details .stops a"))
	b.expect("["+inSight("article mark")+","+inSight(".heading a")+","+inSight(".heading h2")+"]", "true,true,true")
}

func TestTheReadingViewMarksTheCutAndKeepsLabelledLinesApart(t *testing.T) {
	dir := crowdedFolder(t)
	write(t, filepath.Join(dir, "n000.md"),
		"---\ntype: user\n---\nAsk first, in a line\nthat is wrapped.\n**Why:** it broke.\nHow to apply: wait.\n")
	b := openAudit(t, 1300, dir)
	b.do(script(`go({note: "MEMORY.md"})`)).
		expect(`document.querySelector("article .cut").parentNode.textContent`, "from here onn200")
	b.do(script(`go({note: "n000.md"})`))
	b.expect(`document.querySelector("article").innerText`,
		"in a line that is wrapped.\nWhy: it broke.\nHow to apply: wait.")
}

func TestAnEmptyFilterAndAStaleBookmarkSaySo(t *testing.T) {
	b := openAudit(t, 1300, mixedFolder(t))
	b.do(chromedp.SendKeys(chromedp.CSS("#filter"), "zzz")).expect(`$("hint").textContent`, "No finding matches")
	b.do(click("#hint a")).expect(`$("filter").value + $("rows").textContent.includes("type-invalid")`, "true")
	b.do(chromedp.SendKeys(chromedp.CSS("#search"), "zzz")).expect(details, "No note matches")
	b.do(click("#details p a")).expect(details, "shop-notes")
	b.do(script(`location.hash = "note=lost.md"`)).expect(details, "lost.md is not in this audit")
	b.do(script(`location.hash = "kind=constructor"`)).
		expect(`"<" + $("details").querySelector("h2")?.textContent + ">"`, "<Notes>")
}
