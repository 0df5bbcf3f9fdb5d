package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/patch"
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
)

type folderChanges struct {
	folder  *workspace.Loaded
	changes []edit.Change
}

// printPatch puts the patch on standard output, and all else on standard error.
func (k *check) printPatch() error {
	base := k.patchBase()
	for _, patched := range k.patched {
		for _, change := range patched.changes {
			if err := k.printChange(base, patched.folder, change); err != nil {
				return err
			}
		}
	}
	if base != k.workspace.Dir {
		k.notice("the paths in the patch are relative to " + base)
	}
	if len(k.report.Fixed) == 0 {
		k.notice("nothing to fix")
	} else {
		k.notice("--fix would fix " + report.Tally(k.report.Fixed))
	}
	if len(k.report.Findings) > 0 {
		k.notice("that leaves " + report.Tally(k.report.Findings))
	}
	if risky := report.WithFix(k.report.Findings, "unsafe"); len(risky) > 0 {
		k.notice("--unsafe-fixes would also fix " + report.Tally(risky))
	}
	return nil
}

// patchBase returns the working directory if every folder lies beneath it,
// and else the deepest directory that holds them all.
func (k *check) patchBase() string {
	holdsAll := func(dir string) bool {
		return !slices.ContainsFunc(k.patched, func(patched folderChanges) bool {
			_, beneath := vfs.Within(dir, patched.folder.RealPath("."))
			return !beneath
		})
	}
	if holdsAll(k.workspace.Dir) {
		return k.workspace.Dir
	}
	dir := k.patched[0].folder.RealPath(".")
	for !holdsAll(dir) && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	return dir
}

func (k *check) printChange(base string, folder *workspace.Loaded, change edit.Change) error {
	file := folder.RealPath(change.Path)
	name, _ := vfs.Within(base, file)
	text, err := patch.Text(name, change)
	if err != nil {
		return fmt.Errorf("%s: %w", folder.Show(change.Path), err)
	}
	shown := text
	if !patch.IsPrintable(text) {
		if top, found := vfs.Disk(base).Repository(); found {
			name, _ = vfs.Within(top.Abs(), file)
		}
		text, shown = patch.Binary(name, change), change.After
	}
	if showsSecret(shown, folder.Model, change.Path) {
		k.say("the patch for " + folder.Show(change.Path) + " is withheld: it would show a secret")
		return nil
	}
	_, err = k.out.WriteString(text)
	return err
}

func showsSecret(text string, folder *memory.Folder, path string) bool {
	i := slices.IndexFunc(folder.Files, func(file *memory.File) bool { return file.Path == path })
	if i < 0 {
		return false
	}
	file := folder.Files[i]
	return slices.ContainsFunc(file.Secrets, func(secret memory.Secret) bool {
		return slices.ContainsFunc(strings.Fields(file.Unmasked(secret.Span)), func(line string) bool { return strings.Contains(text, line) })
	})
}
