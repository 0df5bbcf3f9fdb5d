package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/mattn/go-isatty"

	"mnemolint/cmd/mnemolint/internal/display"
	"mnemolint/cmd/mnemolint/internal/escape"
)

// progress is a status line on a terminal, which is erased when the work is done.
type progress struct {
	// terminal is nil if standard error is not a terminal.
	terminal io.Writer
	shown    bool
}

const progressWidth = 70

func newProgress(w io.Writer) *progress {
	p := &progress{}
	file, isFile := w.(*os.File)
	if isFile && isatty.IsTerminal(file.Fd()) {
		p.terminal = w
	}
	return p
}

func (p *progress) show(doing string, done, total int, name string) {
	if p.terminal == nil {
		return
	}
	p.clear()
	p.shown = true
	fmt.Fprint(p.terminal, display.Clip(fmt.Sprintf("%s %d of %d: %s", doing, done+1, total, escape.Text(name)),
		progressWidth))
}

func (p *progress) clear() {
	if p.shown {
		p.shown = false
		fmt.Fprint(p.terminal, "\r"+strings.Repeat(" ", progressWidth)+"\r")
	}
}
