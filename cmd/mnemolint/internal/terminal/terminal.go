// Package terminal reads keys and lines from the user, and opens their editor.
package terminal

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"golang.org/x/term"

	"mnemolint/cmd/mnemolint/internal/display"
)

// The special keys.
const (
	Enter  = '\r'
	Escape = '\x1b'
)

const (
	interrupt, endOfInput    = '\x03', '\x04'
	markPastes, unmarkPastes = "\x1b[?2004h", "\x1b[?2004l"
	pasteStart, pasteEnd     = "\x1b[200~", "\x1b[201~"
	// burstGap is longer than the pauses within a paste or an escape sequence, and shorter than those between two keys.
	burstGap = 60 * time.Millisecond
)

// Terminal is the user's screen and keyboard.
type Terminal struct {
	*bufio.Writer
	in *os.File
	// burstEnd is when the last paste or escape sequence was received.
	burstEnd time.Time
	inPaste  bool
}

// Open returns the terminal. It reports false unless both in and standard output are terminals.
func Open(in io.Reader, out *bufio.Writer) (*Terminal, bool) {
	file, isFile := in.(*os.File)
	return &Terminal{Writer: out, in: file}, isFile && term.IsTerminal(int(file.Fd())) &&
		term.IsTerminal(int(os.Stdout.Fd()))
}

// Width returns the terminal's width in columns.
func (*Terminal) Width() int {
	const usual = 80
	width, _, _ := term.GetSize(int(os.Stdout.Fd()))
	return cmp.Or(width, usual)
}

// raw runs read with the terminal in raw mode and bracketed paste on. Earlier output is flushed first, since raw mode
// changes how newlines print. The prompt is printed after the switch, so that a key pressed at once is not lost.
func (t *Terminal) raw(prompt string, read func() error) error {
	if err := t.Flush(); err != nil {
		return err
	}
	state, err := term.MakeRaw(int(t.in.Fd()))
	if err != nil {
		return err
	}
	fmt.Fprint(t, markPastes+prompt)
	err = t.Flush()
	if err == nil {
		err = read()
	}
	fmt.Fprint(t, unmarkPastes)
	restoreErr := term.Restore(int(t.in.Fd()), state)
	return cmp.Or(restoreErr, err)
}

// Key shows a prompt and waits for one key. Arrow keys and pasted text come as several bytes, and are passed over.
// It returns io.EOF for Ctrl-C and Ctrl-D.
func (t *Terminal) Key(prompt string) (key byte, err error) {
	err = t.raw(prompt, func() error {
		for buffer := make([]byte, 4096); ; {
			n, err := t.in.Read(buffer)
			key = buffer[0]
			if err != nil || n == 1 && (key == interrupt || key == endOfInput) {
				return cmp.Or(err, io.EOF)
			}
			isKey := n == 1 && !t.inPaste && time.Since(t.burstEnd) > burstGap
			start := bytes.LastIndex(buffer[:n], []byte(pasteStart))
			end := bytes.LastIndex(buffer[:n], []byte(pasteEnd))
			if start != end {
				t.inPaste = start > end
			}
			if !isKey || key == Escape {
				t.burstEnd = time.Now()
			}
			if isKey {
				return nil
			}
		}
	})
	fmt.Fprintln(t)
	return key, err
}

// Edit opens a file in the user's editor. As with git, its command goes through the shell.
func (t *Terminal) Edit(path string) error {
	editor := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"), "vi")
	command := exec.Command("sh", "-c", editor+` "$@"`, editor, path)
	if command.Err != nil {
		command = exec.Command(editor, path)
	}
	command.Stdin = t.in
	command.Stdout = os.Stdout
	command.Stderr = os.Stderr
	if err := errors.Join(t.Flush(), command.Run()); err != nil {
		return fmt.Errorf("%s: %w; set EDITOR to the command of your editor", editor, err)
	}
	return nil
}

// KeyBinding is a key, its label and its action.
type KeyBinding struct {
	Key   byte
	Label string
	Do    func() error
}

// Ask shows the key bindings, and waits until one is chosen. It returns io.EOF if the user quits.
func (t *Terminal) Ask(palette display.Palette, actions []KeyBinding) (KeyBinding, error) {
	var labels []string
	for _, action := range actions {
		if action.Label != "" {
			labels = append(labels, palette.Bold("["+string(action.Key)+"]")+" "+action.Label)
		}
	}
	for {
		key, err := t.Key(strings.Join(labels, "  ") + "  " + palette.Bold("[q]") + " quit > ")
		if err != nil || key == 'q' {
			return KeyBinding{}, cmp.Or(err, io.EOF)
		}
		i := slices.IndexFunc(actions, func(action KeyBinding) bool { return action.Key == key })
		if i >= 0 {
			return actions[i], nil
		}
	}
}
