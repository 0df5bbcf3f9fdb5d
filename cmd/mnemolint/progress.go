package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/mattn/go-isatty"

	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/cmd/mnemolint/internal/safe"
)

// progress is one line on a terminal, shown only once a run has proved long.
type progress struct {
	// terminal is nil where there is none.
	terminal io.Writer
	from     time.Time
	shown    bool
}

const (
	progressDelay = 200 * time.Millisecond
	progressWidth = 70
)

func newProgress(w io.Writer) *progress {
	p := &progress{from: time.Now().Add(progressDelay)}
	if file, isFile := w.(*os.File); isFile && isatty.IsTerminal(file.Fd()) {
		p.terminal = w
	}
	return p
}

func (p *progress) show(doing string, done, total int, name string) {
	if p.terminal == nil || time.Now().Before(p.from) {
		return
	}
	p.clear()
	p.shown = true
	fmt.Fprint(p.terminal, report.Clip(fmt.Sprintf("%s %d of %d: %s", doing, done+1, total, safe.Text(name)), progressWidth))
}

func (p *progress) clear() {
	if p.shown {
		p.shown = false
		fmt.Fprint(p.terminal, "\r"+strings.Repeat(" ", progressWidth)+"\r")
	}
}
