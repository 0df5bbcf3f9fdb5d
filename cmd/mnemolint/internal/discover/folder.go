// Package discover tells which directories are memory folders.
package discover

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/lint/memory"
)

// isFolder reports whether a directory found by a search is a memory folder. It is strict, since other tools also use
// MEMORY.md and a "type" key.
func isFolder(dir vfs.Location, entries []fs.DirEntry) bool {
	index := memory.FindIndex(entries)
	if claude.IsMemoryPlace(dir.Abs()) {
		return index != "" || holdsNotes(dir, entries)
	}
	// A typed note beside the index is not enough for a lower-case memory.md, which may be an ordinary page, or at a
	// repository's root, where any page may have a type.
	neighbourIsEnough := index == memory.IndexName && !dir.IsRepository()
	return neighbourIsEnough && holdsTypedNote(dir, entries) || index != "" && linksTypedNote(dir, index)
}

// IsNamedFolder reports whether a directory that the user named is a memory folder. It is more lenient than isFolder.
func IsNamedFolder(dir vfs.Location) bool {
	entries, _ := list(dir)
	return !dir.IsRepository() && (memory.FindIndex(entries) != "" || holdsTypedNote(dir, entries))
}

func holdsNotes(dir vfs.Location, entries []fs.DirEntry) bool {
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		if !entry.IsDir() || strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules" {
			return memory.IsNoteName(entry.Name())
		}
		below, _ := list(dir.Join(entry.Name()))
		return memory.FindIndex(below) == "" && holdsNotes(dir.Join(entry.Name()), below)
	})
}

func holdsTypedNote(dir vfs.Location, entries []fs.DirEntry) bool {
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return isTypedNote(dir.Join(entry.Name())) })
}

func linksTypedNote(dir vfs.Location, index string) bool {
	return slices.ContainsFunc(memory.ReadFile(dir.FS, dir.Join(index).Name).Links, func(link memory.Link) bool {
		target := path.Clean(link.Target)
		if link.Form == memory.Wikilink && !strings.HasSuffix(target, ".md") {
			target += ".md"
		}
		// Links from the index into another memory folder do not count.
		note := dir.Join(target)
		return fs.ValidPath(target) && !crossesFolder(dir, note.Parent()) && isTypedNote(note)
	})
}

func crossesFolder(dir, below vfs.Location) bool {
	for at := below; at.Name != dir.Name; at = at.Parent() {
		if strings.HasPrefix(path.Base(at.Name), ".") || at.Join(memory.IndexName).Exists() {
			return true
		}
	}
	return false
}

func isTypedNote(file vfs.Location) bool {
	name := path.Base(file.Name)
	return memory.IsNoteName(name) && !strings.EqualFold(name, memory.IndexName) &&
		slices.Contains(memory.Types(), memory.ReadFile(file.FS, file.Name).Type())
}

func list(dir vfs.Location) ([]fs.DirEntry, error) { return fs.ReadDir(dir.FS, dir.Name) }

// HasMemory reports whether a directory has an index or notes.
func HasMemory(dir vfs.Location) bool {
	entries, _ := list(dir)
	return memory.FindIndex(entries) != "" || holdsNotes(dir, entries)
}

// Around returns the folder that dir is or lies in. It looks only at the
// directories above, up to the top of the repository.
func Around(dir vfs.Location) (vfs.Location, bool) {
	for at := range dir.Upward() {
		if claude.IsMemoryPlace(at.Abs()) || at.Join(memory.IndexName).Exists() ||
			at.Join(strings.ToLower(memory.IndexName)).Exists() {
			entries, _ := list(at)
			if isFolder(at, entries) {
				return at, true
			}
		}
		if at.IsRepository() {
			break
		}
	}
	return vfs.Location{}, false
}
