package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"mnemolint/cmd/mnemolint/internal/vfs"
)

// stepWith returns a script's expression for the first step in the list of findings whose text holds some words.
func stepWith(words string) string {
	return fmt.Sprintf(`[...document.querySelectorAll("#rows .step")].find((step) => step.textContent.includes(%q))`,
		words)
}

func tick(words string) step { return script(stepWith(words) + `.querySelector(".tick").click()`) }

const ticked = `[...document.querySelectorAll("#plan li")].map((item) => item.textContent).join("|") + "|end"`

// mixedFolder has a note with three facts, a wrong type and a relative date, and two notes that repeat each other.
func mixedFolder(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "memory")
	const twin = "---\ntype: project\n---\nThe big kiln is fired on Thursday nights, when power costs least. " +
		"[[shop-notes]]\n"
	write(t, filepath.Join(dir, "MEMORY.md"), "- [Shop](shop-notes.md)\n- [A](a.md)\n- [B](b.md)\n")
	write(t, filepath.Join(dir, "a.md"), twin)
	write(t, filepath.Join(dir, "b.md"), twin)
	write(t, filepath.Join(dir, "shop-notes.md"), "---\ntype: odd\n---\nThe card reader needs a restart. [[a]]\n\n"+
		"Yesterday gift vouchers got a shorter expiry.\n\nUnrelated: late orders are refused.\n")
	return dir
}

func TestTheSaveBarCoversNeitherTheEndOfTheListNorTheFocus(t *testing.T) {
	const isAboveBar = `.getBoundingClientRect().bottom <= $("plan").getBoundingClientRect().top`
	b := openAudit(t, 1300, crowdedFolder(t))
	b.do(click("#rows .tick"), script("scrollTo(0, 1e6)")).
		expect(`document.querySelector("#rows .more")`+isAboveBar, "true")
	b.do(script(`scrollTo(0, 0); document.querySelector("#rows a").focus()`))
	for range 12 {
		b.do(chromedp.KeyEvent(kb.ArrowDown)).expect("document.activeElement"+isAboveBar, "true")
	}
}

func TestTheOrderOfTickingDoesNotMatter(t *testing.T) {
	privateState(t)
	dir := mixedFolder(t)
	b := openAudit(t, 1300, dir)
	b.do(tick("Split"), tick("Replace"), script(stepWith("header")+`.querySelector("textarea").select()`))
	b.do(chromedp.KeyEvent("feedback"))
	output(t, "apply", b.savePlan())
	parts, _ := filepath.Glob(filepath.Join(dir, "shop-*.md"))
	all := ""
	for _, part := range parts {
		all += read(t, part)
	}
	if len(parts) != 3 || strings.Count(all, "type: feedback") != 3 || strings.Contains(all, "\nYesterday") {
		t.Error(all)
	}
}

func TestRivalStepsAreAChoiceAndEachSaysWhatItDoes(t *testing.T) {
	b := openAudit(t, 1300, mixedFolder(t))
	b.do(tick("Append b.md"), tick("to the archive"), tick("Split"), tick("Only silence"))
	b.expect(
		ticked,
		"Only silence note-multi-fact in shop-notes.md; its text stays as it is|Move b.md to the archive, and take "+
			"it out of the index|end",
	)
	b.expect(`document.querySelectorAll("#rows .tick:checked").length + " ticked"`, "2 ticked")
	openAudit(t, 1300, absolute(t, "testdata/example")).
		expect(`$("rows").textContent`, "every safe fix in the whole folder")
}

func TestWordsSurviveAFilterAndAReloadAndMayHoldPunctuation(t *testing.T) {
	privateState(t)
	dir := mixedFolder(t)
	const words = `Vouchers: six months, not "a year" #2`
	description := stepWith("Split") + `.querySelectorAll("textarea")[1]`
	b := openAudit(t, 1300, dir)
	b.do(script(description+".select()"), chromedp.KeyEvent(words), tick("Split"))
	b.do(choose("severity", "error"), choose("severity", "")).expect(description+".value", words)
	b.do(tick("Split"), chromedp.Reload()).expect(description+".value", words).expect(ticked, "Split")
	output(t, "apply", b.savePlan())
	if !strings.Contains(output(t, "list", dir), words) {
		t.Error(output(t, "list", dir))
	}
}

func TestASavedPlanAppliesFromTheDownloadFolderAndHasItsOwnName(t *testing.T) {
	privateState(t)
	var names []string
	for range 2 {
		dir := mixedFolder(t)
		t.Chdir(filepath.Dir(dir))
		b := openAudit(t, 1300, "memory")
		saved := b.do(tick("Append b.md")).savePlan()
		b.expect(`$("plan").textContent`, "in the download folder: mnemolint apply "+filepath.Base(saved))
		t.Chdir(filepath.Dir(saved))
		output(t, "apply", filepath.Base(saved))
		if vfs.Disk(filepath.Join(dir, "b.md")).Exists() || slices.Contains(names, filepath.Base(saved)) {
			t.Errorf("%s was not applied, or another folder's plan has its name", saved)
		}
		names = append(names, filepath.Base(saved))
	}
}
