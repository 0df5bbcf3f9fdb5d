package memory

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var readBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// readSource reads a file whose directory entry had the given type.
func readSource(fsys fs.FS, name string, mode fs.FileMode) (string, error) {
	if mode&fs.ModeSymlink != 0 {
		info, err := fs.Stat(fsys, name)
		if err != nil {
			return "", fmt.Errorf("is a symbolic link that cannot be followed: %w", bareCause(err))
		}
		mode = info.Mode()
	}
	// Opening a pipe or a device could wait for ever.
	if !mode.IsRegular() {
		return "", errors.New("is not a regular file")
	}
	file, err := fsys.Open(name)
	if err != nil {
		return "", unreadable(err)
	}
	defer file.Close()

	buffer := readBuffers.Get().(*bytes.Buffer)
	defer readBuffers.Put(buffer)
	buffer.Reset()
	if _, err := buffer.ReadFrom(io.LimitReader(file, maxFileSize+1)); err != nil {
		return "", unreadable(err)
	}
	return buffer.String(), nil
}

func unreadable(err error) error { return fmt.Errorf("cannot be read: %w", bareCause(err)) }

// bareCause drops the path from an error, since the finding already has it.
func bareCause(err error) error {
	pathErr, ok := errors.AsType[*fs.PathError](err)
	if ok {
		return pathErr.Err
	}
	return err
}

// decode returns the text of a file, without its byte order mark.
func decode(source string) (string, error) {
	if len(source) > maxFileSize {
		return "", errFileTooLarge
	}
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), source)
	if err != nil {
		return "", unreadable(err)
	}
	nul := strings.IndexByte(text, 0)
	if nul >= 0 {
		return "", fmt.Errorf(
			"is binary, or in an encoding other than UTF-8 and UTF-16 with a byte order mark: line %d holds a NUL byte",
			lineNumber(text, nul),
		)
	}
	if !utf8.ValidString(text) {
		bad := firstInvalidByte(text)
		return "", fmt.Errorf(
			"is not UTF-8: line %d holds the byte 0x%02X, as Latin-1, Windows-1252 or another legacy encoding would",
			lineNumber(text, bad), text[bad],
		)
	}
	return text, nil
}

func firstInvalidByte(source string) int {
	for i, r := range source {
		if r == utf8.RuneError && !strings.HasPrefix(source[i:], string(utf8.RuneError)) {
			return i
		}
	}
	return 0
}

func lineNumber(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }
