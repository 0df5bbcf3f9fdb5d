package terminal

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/clipperhouse/displaywidth"
	"golang.org/x/term"
)

// Line lets the user edit a text in place. It returns io.EOF if they give up, with Esc or Ctrl-C.
//
// The editor of x/term interprets the keys. It takes every character to be one column wide, which is wrong for
// Chinese, Japanese and Korean, so its own drawing is discarded and the line is drawn here.
func (t *Terminal) Line(prompt, text string) (line string, err error) {
	// The editor cannot be given an initial text, so the text is fed to it as keystrokes.
	keys, cursorRow := text, 0
	err = t.raw("", func() error {
		for {
			line, err = interpret(keys)
			if !errors.Is(err, errUnfinished) {
				return err
			}
			withCursor, _ := interpret(keys + cursorMark + "\r")
			cursorRow = t.draw(prompt+withCursor, cursorRow)
			typed, err := t.readTyping()
			if err != nil {
				return err
			}
			keys += typed
		}
	})
	t.draw(prompt+line+cursorMark, cursorRow)
	fmt.Fprintln(t)
	return strings.TrimSpace(line), err
}

// cursorMark is a private-use character. It is typed after the real keys, to learn where the cursor is.
const cursorMark = "\ue000"

var errUnfinished = errors.New("the line is not finished")

// interpret returns the line that some keys produce, or errUnfinished if they do not end it.
func interpret(keys string) (string, error) {
	editor := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{io.MultiReader(strings.NewReader(keys), unfinishedInput{}), io.Discard}, "")
	line, err := editor.ReadLine()
	if errors.Is(err, term.ErrPasteIndicator) {
		return line, nil
	}
	return line, err
}

// readTyping waits for the next keys. Esc alone becomes Ctrl-C, and a pasted line end becomes a space.
func (t *Terminal) readTyping() (string, error) {
	err := t.Flush()
	if err != nil {
		return "", err
	}
	buffer := make([]byte, 4096)
	n, err := t.in.Read(buffer)
	typed := string(buffer[:n])
	if typed == string(Escape) {
		return string(interrupt), err
	}
	enter := ""
	if !strings.Contains(typed, pasteStart) && (strings.HasSuffix(typed, "\r") || strings.HasSuffix(typed, "\n")) {
		typed = typed[:n-1]
		enter = "\r"
	}
	return strings.NewReplacer("\r", " ", "\n", " ").Replace(typed) + enter, err
}

// draw replaces what was drawn before with a text, and puts the cursor at the cursorMark in it.
// It takes and returns the cursor's row, counted from the text's first.
func (t *Terminal) draw(text string, oldCursorRow int) (cursorRow int) {
	const up, right, clearBelow = "\x1b[A", "\x1b[C", "\x1b[J"
	fmt.Fprint(t, strings.Repeat(up, oldCursorRow), "\r", clearBelow)
	row := 0
	column := 0
	cursorColumn := 0
	screenWidth := t.Width()
	for characters := displaywidth.StringGraphemes(text); characters.Next(); {
		if strings.HasPrefix(characters.Value(), cursorMark) {
			cursorRow, cursorColumn = row, column
			continue
		}
		if column+characters.Width() >= screenWidth {
			fmt.Fprint(t, "\r\n")
			row++
			column = 0
		}
		fmt.Fprint(t, characters.Value())
		column += characters.Width()
	}
	fmt.Fprint(t, strings.Repeat(up, row-cursorRow), "\r", strings.Repeat(right, cursorColumn))
	return cursorRow
}

// unfinishedInput is what the editor reads once the keys typed so far are used up.
type unfinishedInput struct{}

func (unfinishedInput) Read([]byte) (int, error) { return 0, errUnfinished }
