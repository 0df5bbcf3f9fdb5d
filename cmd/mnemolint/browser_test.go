package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestPageInABrowser(t *testing.T) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(tool(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	file := filepath.Join(t.TempDir(), "audit.html")
	output(t, "audit", "--html", file, hostileFolder(t))

	ctx, stop := context.WithTimeout(t.Context(), 2*time.Minute)
	defer stop()
	ctx, stop = chromedp.NewExecAllocator(ctx, options...)
	defer stop()
	ctx, stop = chromedp.NewContext(ctx)
	defer stop()
	console := chromedp.Console(ctx)

	// after does the steps, then asserts that a script's result holds each of the texts.
	after := func(steps []chromedp.Action[chromedp.Void], script string, texts ...string) {
		t.Helper()
		if err := chromedp.Do(ctx, steps...); err != nil {
			t.Fatal(err)
		}
		got, err := chromedp.Run(ctx, chromedp.Evaluate[string]("String("+script+")"))
		for _, text := range texts {
			if err != nil || !strings.Contains(got, text) {
				t.Errorf("%s is %q, want %q in it (%v)", script, got, text, err)
			}
		}
	}
	type steps = []chromedp.Action[chromedp.Void]
	const details = `$("details").textContent`
	after(steps{chromedp.EmulateViewport(1300, 900), chromedp.Navigate("file://" + filepath.ToSlash(file))}, details, hostileName)
	after(steps{chromedp.Click(chromedp.CSS(".node.unlinked circle"))}, details, "Where flour is ordered", "note-unlinked", "[[dough-sheet]]")
	// chromedp types the slash even though the page has taken the key.
	after(steps{chromedp.KeyEvent("/" + kb.Backspace + "night baker")},
		`$("matches").textContent + ", lit " + document.querySelectorAll(".node:not(.faded)").length`, "1 of 9 notes, lit 1")
	after(steps{chromedp.KeyEvent(kb.Enter)}, details, "Links to (2)", "Linked from (4)")
	after(steps{chromedp.SendKeys(chromedp.CSS("#filter"), "grams")}, `$("rows").rows.length + $("rows").textContent`, "1errortype-invalid")
	after(steps{chromedp.Evaluate[chromedp.Void](`window.was = [view.zoom, view.x]; $("graph").focus()`), chromedp.KeyEvent("+")}, "view.zoom > was[0]", "true")
	after(steps{chromedp.KeyEvent("0"), chromedp.KeyEvent(kb.ArrowLeft)}, "view.x > was[1]", "true")
	after(nil, `document.querySelectorAll("img, b").length + " injected" + (console.log("done") ?? "")`, "0 injected")

	for message, err := range console {
		if err != nil || message.Text != "done" {
			t.Errorf("console: %v %v", message, err)
		}
		break
	}
}
