package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

type step = chromedp.Action[chromedp.Void]

type browser struct {
	*testing.T
	ctx context.Context
}

// openAudit shows the page of the folders in Chromium. The test fails if the page logs an error.
func openAudit(t *testing.T, width int64, args ...string) browser {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(tool(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	file := filepath.Join(t.TempDir(), "audit.html")
	output(t, append([]string{"audit", "--html", file}, args...)...)

	ctx, stopTimer := context.WithTimeout(context.Background(), 2*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	b := browser{t, ctx}
	console := chromedp.Console(ctx)
	t.Cleanup(func() {
		b.do(script(`console.log("done")`))
		for message, err := range console {
			if err != nil || message.Text != "done" {
				t.Errorf("console: %v %v", message, err)
			}
			break
		}
		closeTab()
		stopBrowser()
		stopTimer()
	})
	return b.do(chromedp.EmulateViewport(width, 800), chromedp.Navigate("file://"+filepath.ToSlash(file)))
}

func (b browser) do(steps ...step) browser {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
	return b
}

// expect waits until an expression's value holds each of the texts, since history and scrolling are not instant.
func (b browser) expect(expression string, texts ...string) browser {
	b.Helper()
	for _, text := range texts {
		got := ""
		err := error(nil)
		for tries := 0; tries < 200 && !strings.Contains(got, text); tries++ {
			time.Sleep(time.Duration(tries) * time.Millisecond)
			got, err = chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
		}
		if !strings.Contains(got, text) {
			b.Fatalf("%s is %q, want %q in it (%v)", expression, got, text, err)
		}
	}
	return b
}

func script(code string) step { return chromedp.Evaluate[chromedp.Void](code + "; 0") }

func click(selector string) step {
	return script(fmt.Sprintf("document.querySelector(%q).click()", selector))
}

func choose(id, value string) step {
	return script(fmt.Sprintf(`$(%q).value = %q; $(%[1]q).dispatchEvent(new Event("change"))`, id, value))
}

func inSight(selector string) string {
	return fmt.Sprintf(
		`(({top}) => top >= 0 && top < innerHeight - 40)(document.querySelector(%q).getBoundingClientRect())`, selector,
	)
}

const details = `$("details").textContent`

// crowdedFolder has 250 notes in a chain, each with a wrong type, and an index that loses the last 50.
func crowdedFolder(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "memory")
	index := ""
	for n := range 250 {
		write(t, filepath.Join(dir, fmt.Sprintf("n%03d.md", n)),
			fmt.Sprintf("---\ntype: odd\n---\nCrème item%d. See [[n%03d]].\n", n, (n+1)%250))
		index += fmt.Sprintf("- [[n%03d]]\n", n)
	}
	write(t, filepath.Join(dir, "MEMORY.md"), index)
	return dir
}

func TestPageKeepsNotesAsText(t *testing.T) {
	b := openAudit(t, 1300, hostileFolder(t))
	b.expect(details, hostileName)
	b.do(chromedp.Click(chromedp.CSS(".node.unlinked circle"))).
		expect(details, "Where flour is ordered", "note-unlinked", "draft")
	// chromedp types the slash even though the page has taken the key.
	b.do(chromedp.KeyEvent("/"+kb.Backspace+"night baker")).
		expect(`$("matches").textContent + ", lit " + document.querySelectorAll(".node:not(.faded)").length`,
			"1 of 9 notes, and MEMORY.md, lit 1")
	b.do(chromedp.KeyEvent(kb.Enter)).expect(details, "Links to (2)", "Linked from (4)")
	b.do(chromedp.SendKeys(chromedp.CSS("#filter"), "grams")).
		expect(`$("shown").textContent + $("rows").textContent`, "1 of ", "type-invalid")
	b.do(script(`window.was = [view.zoom, view.x]; $("graph").focus()`), chromedp.KeyEvent("+")).
		expect("view.zoom > was[0]", "true")
	b.do(chromedp.KeyEvent("0"), chromedp.KeyEvent(kb.ArrowLeft)).expect("view.x > was[1]", "true")
	b.expect(`document.querySelectorAll("img, b").length + " injected"`, "0 injected")
}

func TestPageHistory(t *testing.T) {
	const shown = `[$("details").querySelector("h2").textContent, $("severity").value, scrollY]`
	b := openAudit(t, 1300, crowdedFolder(t))
	b.do(choose("severity", "error"), script("scrollTo(0, 700)"), click("#rows li:nth-child(9) a")).
		expect(shown, "n007,error,700")
	b.do(click("#details .stops a"), script("scrollTo(0, 900)"), click("#details .stops a")).
		expect(shown, "n009,error,900")
	b.do(script("history.go(-2)")).expect(shown, "n007,error,700")
	b.do(chromedp.Reload()).expect(shown, "n007,error,700")
	b.do(script("history.go(-2)")).expect(shown, "Notes,,0")
	b.do(script("history.forward()")).expect(shown, "Notes,error,700")
}

func TestPageByKeyboard(t *testing.T) {
	b := openAudit(t, 1300, crowdedFolder(t))
	b.do(script(`window.stops = []; addEventListener("focusin", (event) => stops.push(event.target.id))`),
		chromedp.KeyEvent(strings.Repeat(kb.Tab, 8)))
	b.expect(`stops.includes("severity")`, "true")
	b.do(chromedp.KeyEvent(strings.Repeat("j", 30))).
		expect(`document.activeElement.textContent + " " + `+inSight("#details .current"), "n028.md:2 true")
	b.do(chromedp.KeyEvent(kb.ArrowUp)).expect("document.activeElement.textContent", "n027.md:2")
}

func TestPageOnAPhone(t *testing.T) {
	b := openAudit(t, 390, crowdedFolder(t))
	b.expect(inSight("#actions")+` && document.documentElement.scrollWidth <= innerWidth`, "true")
	b.do(click("#rows li:nth-child(5) a")).expect(inSight("#details .current"), "true")
	b.do(chromedp.SendKeys(chromedp.CSS("#search"), "creme item249")).
		expect(inSight("#details mark")+` + $("details").querySelector("mark").textContent`, "trueCrème")
	b.do(click("#details .stops a")).expect(details, "Findings (2)", "which hides this note").
		expect(inSight("#details mark"), "true")
	b.expect(
		`$("graph").dispatchEvent(new WheelEvent("wheel", {cancelable: true, deltaY: 9})) + `+
			`getComputedStyle($("graph")).touchAction`, "truepan-y",
	)
}

func TestPageOfEveryFolder(t *testing.T) {
	config := t.TempDir()
	t.Setenv("CLAUDE_CONFIG_DIR", config)
	for name, from := range map[string]string{
		"crowded": crowdedFolder(t), "broken": hostileFolder(t), "small": hostileFolder(t),
	} {
		if err := os.CopyFS(filepath.Join(config, "agent-memory", name), os.DirFS(from)); err != nil {
			t.Fatal(err)
		}
	}
	write(t, filepath.Join(config, "agent-memory/broken/.mnemolint.yaml"), "oops: 1\n")
	b := openAudit(t, 1300, "--all")
	b.expect(`$("remarks").textContent + $("rows").textContent + `+details, "broken is left out", "226 not shown",
		"200 not shown")
	b.expect(`[...document.querySelectorAll("#graph text[display=inline]")]
		.map((label) => label.getBoundingClientRect()).some((a, i, all) =>
		all.slice(0, i).some((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom))`,
		"false")
	b.do(click("[data-kind=lost]")).expect(`$("matches").textContent`, "50 of 250")
	b.do(click("#actions a")).expect(`$("shown").textContent`, "1 of 251")
	const controls = `[$("folders").selectedIndex, $("filter").value, $("figures").querySelector("dd").textContent]`
	b.do(chromedp.SendKeys(chromedp.CSS("#filter"), "n01"),
		choose("folders", filepath.ToSlash(filepath.Join(config, "agent-memory/small")))).expect(controls, "1,,9")
	b.do(script("history.back()")).expect(controls, "0,n01,250")
}

func TestPageAsAPlaceToReadAndMend(t *testing.T) {
	dir := crowdedFolder(t)
	write(t, filepath.Join(dir, "n000.md"),
		"---\ntype: odd\n---\n**Bold** [[n001|next]] <img src=x onerror=alert(1)> ![a](http://127.0.0.1/a.png) "+
			"[b](javascript:alert(1))\n\n<script>alert(1)</script>\n"+
			strings.Repeat("\nFiller.\n", 200)+"\n가마 [gone](gone.md)\n")
	write(t, filepath.Join(dir, "n001.md"), "---\ntype: user\n---\n간장 [[n000]]\n")
	b := openAudit(t, 1300, dir)
	b.do(choose("rule", "link-broken"), click("#rows a")).
		expect(inSight(".line.current")+`+ document.querySelector(".line.current").dataset.line`, "true408")
	b.do(choose("rule", "index-too-long"), click("#rows a")).
		expect(`document.querySelector(".line.current").textContent`, "[[n200]]")

	b.do(chromedp.SendKeys(chromedp.CSS("#search"), "가")).expect(`$("matches").textContent`, "1 of 250")
	b.do(chromedp.KeyEvent(kb.Enter)).expect(inSight("article mark"), "true").
		expect(details, "<script>alert(1)</script>", "[picture: a]")
	b.expect(
		`document.querySelectorAll("article :is(img, script, [href^=java])").length + `+
			`document.querySelector("article strong").textContent`, "0Bold",
	)
	b.do(click("article a")).expect(details, "간장")
	b.do(chromedp.Focus(chromedp.CSS("#search")), chromedp.KeyEvent(kb.Escape)).
		expect(`$("search").value + `+details, "가Matching notes")

	const firstUnseen = `[...document.querySelectorAll(".listed li")].find((row) => ` +
		`row.getBoundingClientRect().bottom > innerHeight)`
	b.do(script(`go({search: ""}); scrollTo(0, 0); $("details").focus({preventScroll: true}); window.row = `+
		firstUnseen), chromedp.KeyEvent(kb.PageDown))
	b.expect(
		`$("details").scrollTop > 0 && row.getBoundingClientRect().top >= $("details").getBoundingClientRect().top`,
		"true",
	)
	b.do(
		script(
			`window.place = [$("details").scrollTop, row.textContent].join(); `+
				`row.firstChild.focus({preventScroll: true})`,
		), chromedp.KeyEvent(kb.Enter+kb.Escape),
	)
	b.expect(`place === [$("details").scrollTop, document.activeElement.textContent].join()`, "true")

	b.do(choose("rule", "type-invalid"), chromedp.Focus(chromedp.CSS("#rows li:first-child .tick")),
		chromedp.KeyEvent(" "+kb.Tab)).expect(`$("plan").textContent`, "Save 1 step")
	b.do(script(`document.activeElement.select()`), chromedp.KeyEvent("feedback"))
	saved := b.savePlan()
	patch := output(t, "apply", "--diff", saved)
	if !strings.Contains(patch, "+type: feedback") {
		t.Error(read(t, saved), patch)
	}
}

// savePlan presses the page's Save button, and returns the path of the file that the browser has written.
func (b browser) savePlan() string {
	b.Helper()
	downloads := b.TempDir()
	behavior := cdpbrowser.SetDownloadBehaviorParams{
		Behavior: cdpbrowser.SetDownloadBehaviorBehaviorAllow, DownloadPath: downloads,
	}
	_, err := chromedp.Call(b.ctx, cdpbrowser.SetDownloadBehavior, behavior)
	if err != nil {
		b.Fatal(err)
	}
	b.do(chromedp.Focus(chromedp.CSS("#plan button")), chromedp.KeyEvent(kb.Enter))
	for tries := range 200 {
		time.Sleep(time.Duration(tries) * time.Millisecond)
		saved, _ := filepath.Glob(filepath.Join(downloads, "*.yaml"))
		// Chromium creates an empty file first, and then replaces it with the download.
		if len(saved) > 0 && read(b.T, saved[0]) != "" {
			return saved[0]
		}
	}
	b.Fatal("no plan was saved")
	return ""
}
