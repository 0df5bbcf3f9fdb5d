package patch

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/changes"
	"mnemolint/cmd/mnemolint/internal/store"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/lint/memory"
)

// Base returns the directory that a patch's paths are relative to. That is dir if it contains every file, and else the
// deepest directory that contains all the folders.
func Base(dir string, pending []*changes.Pending) string {
	holdsAll := func(dir string) bool {
		return !slices.ContainsFunc(pending, func(change *changes.Pending) bool {
			return slices.ContainsFunc(change.Writes, func(write store.Write) bool {
				_, beneath := vfs.Within(dir, write.Path)
				return !beneath
			})
		})
	}
	if holdsAll(dir) {
		return dir
	}
	dir = pending[0].Folder.RealPath(".")
	for !holdsAll(dir) && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	return dir
}

// ErrSecret means that a patch would show a secret.
var ErrSecret = errors.New("it would show a secret")

// Of returns the patch for one write of a change.
func Of(base string, change *changes.Pending, write store.Write) (string, error) {
	name, _ := vfs.Within(base, write.Path)
	text, err := Text(name, write)
	shown := text
	if !IsPrintable(text) {
		top, found := vfs.Disk(base).Repository()
		if found {
			name, _ = vfs.Within(top.Abs(), write.Path)
		}
		text = Binary(name, write)
		shown = write.After
	}
	if showsSecret(shown, change.Folder.Model, change.After) {
		return "", ErrSecret
	}
	return text, err
}

func showsSecret(text string, before, after *memory.Folder) bool {
	return slices.ContainsFunc(slices.Concat(before.Targets(), after.Targets()), func(file *memory.File) bool {
		return slices.ContainsFunc(file.Secrets, func(secret memory.Secret) bool {
			return slices.ContainsFunc(strings.Split(file.Unmasked(secret.Span), "\n"), func(line string) bool {
				return len(strings.TrimSpace(line)) > 4 && strings.Contains(text, strings.TrimSpace(line))
			})
		})
	})
}
