package tidy

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/google/shlex"
	"golang.org/x/term"
)

// Terminal is what the walk needs of the user's.
type Terminal interface {
	io.Writer
	Width() int
	// Key waits for one key, after showing all that was written.
	Key() (byte, error)
	// Edit opens a file in the user's editor.
	Edit(path string) error
}

type realTerminal struct {
	*bufio.Writer
	in *os.File
}

// NewTerminal returns the terminal behind in and the standard output, if both are one.
func NewTerminal(in io.Reader, out *bufio.Writer) (Terminal, bool) {
	file, isFile := in.(*os.File)
	return realTerminal{out, file}, isFile && term.IsTerminal(int(file.Fd())) && term.IsTerminal(int(os.Stdout.Fd()))
}

func (realTerminal) Width() int {
	const usual = 80
	width, _, _ := term.GetSize(int(os.Stdout.Fd()))
	return cmp.Or(width, usual)
}

func (t realTerminal) Key() (byte, error) {
	// In raw mode a line end no longer returns the cursor, so all is shown first.
	if err := t.Flush(); err != nil {
		return 0, err
	}
	state, err := term.MakeRaw(int(t.in.Fd()))
	if err != nil {
		return 0, err
	}
	// The rest of an escape sequence is read too, since that of an arrow key ends in a letter.
	var key [8]byte
	if _, err = t.in.Read(key[:1]); err == nil && key[0] == '\x1b' {
		_, err = t.in.Read(key[1:])
	}
	return key[0], errors.Join(err, term.Restore(int(t.in.Fd()), state))
}

func (t realTerminal) Edit(path string) error {
	editor := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"))
	words, err := shlex.Split(filepath.ToSlash(editor))
	if err != nil || len(words) == 0 {
		return errors.New("set EDITOR to the command of your editor")
	}
	command := exec.Command(words[0], append(words[1:], path)...)
	command.Stdin, command.Stdout, command.Stderr = t.in, os.Stdout, os.Stderr
	if err := errors.Join(t.Flush(), command.Run()); err != nil {
		return fmt.Errorf("%s: %w", editor, err)
	}
	return nil
}
