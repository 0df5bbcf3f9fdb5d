package html

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"mnemolint/cmd/mnemolint/internal/audit"
	"mnemolint/cmd/mnemolint/internal/store"
	"mnemolint/cmd/mnemolint/internal/vfs"
)

// signature is a tag that every release writes into the page. It tells an audit page from any other file.
const signature = `<meta name="generator" content="mnemolint">`

// MayWrite returns an error if writing the page would overwrite an unrelated file or create a markdown note.
func MayWrite(file string) error {
	_, _, err := replaceable(file)
	return err
}

func replaceable(file string) (old string, exists bool, err error) {
	if strings.EqualFold(filepath.Ext(file), ".md") || strings.EqualFold(filepath.Ext(vfs.Resolve(file)), ".md") {
		return "", false, errors.New("it would be a markdown file; give a name that ends in .html")
	}
	info, err := os.Stat(file)
	if errors.Is(err, fs.ErrNotExist) {
		return "", false, nil
	}
	if err == nil && !info.Mode().IsRegular() {
		return "", true, errors.New("it is not a regular file")
	}
	content, err := os.ReadFile(file)
	old = string(content)
	if err == nil && old != "" && (!strings.HasPrefix(old, "<!doctype html>") || !strings.Contains(old, signature)) {
		err = errors.New("it exists and is not an audit page, so it is left alone")
	}
	return old, true, err
}

// Write puts the page into a new file, or in place of an earlier page.
func Write(file string, a *audit.Audit) error {
	old, exists, err := replaceable(file)
	if err != nil {
		return err
	}
	content, err := render(a)
	if err != nil {
		return err
	}
	return store.Do(store.Write{Path: vfs.Resolve(file), Before: old, After: content, Create: !exists})
}
