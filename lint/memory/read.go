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
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// checkText says why source is not UTF-8 text of a size that can be parsed.
func checkText(source string) error {
	switch {
	case len(source) > maxFileSize:
		return errFileTooLarge
	case strings.HasPrefix(source, "\xff\xfe\x00\x00"), strings.HasPrefix(source, "\x00\x00\xfe\xff"):
		return errors.New("is UTF-32, not UTF-8")
	case strings.HasPrefix(source, "\xff\xfe"), strings.HasPrefix(source, "\xfe\xff"), looksLikeUTF16(source):
		return errors.New("is UTF-16, not UTF-8")
	}
	if nul := strings.IndexByte(source, 0); nul >= 0 {
		return fmt.Errorf("is binary, not text: line %d holds a NUL byte", lineNumber(source, nul))
	}
	if utf8.ValidString(source) {
		return nil
	}
	bad := firstInvalidByte(source)
	return fmt.Errorf("is not UTF-8: line %d holds the byte 0x%02X, as Latin-1, Windows-1252 or another legacy encoding would",
		lineNumber(source, bad), source[bad])
}

// looksLikeUTF16 spots text without a byte order mark by its zero in every second byte.
func looksLikeUTF16(source string) bool {
	var zeros [2]int
	sample := min(len(source), 64)
	for i := range sample {
		if source[i] == 0 {
			zeros[i%2]++
		}
	}
	return min(zeros[0], zeros[1]) == 0 && max(zeros[0], zeros[1]) > max(1, sample/4)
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
