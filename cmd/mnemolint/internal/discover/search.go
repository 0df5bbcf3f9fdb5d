package discover

import (
	"io/fs"
	"slices"

	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/lint/memory"
)

var skippedDirectories = []string{".git", "node_modules", "vendor", "testdata"}

// Search returns the memory folders at and beneath dir. It calls skipped for each directory that it cannot read.
func Search(dir vfs.Location, skipped func(vfs.Location, error)) []vfs.Location {
	return search{skipped: skipped}.from(dir)
}

type search struct {
	skipped func(vfs.Location, error)
	// inFolder is set inside a memory folder. linked is set after following a symbolic link, so
	// that no second link is followed.
	inFolder, linked bool
}

func (s search) from(dir vfs.Location) []vfs.Location {
	entries, err := list(dir)
	if err != nil {
		if !s.inFolder {
			s.skipped(dir, err)
		}
		return nil
	}
	var folders []vfs.Location
	// A subfolder with its own index is not part of the enclosing folder, so it counts as a separate folder.
	if s.inFolder && memory.FindIndex(entries) == memory.IndexName || isFolder(dir, entries) {
		// The search goes on beneath a repository's root even if the root is a memory folder.
		folders = append(folders, dir)
		s.inFolder = !dir.IsRepository()
	}
	for _, entry := range entries {
		// On Windows, Go reports a junction as an irregular file.
		isLink := entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0
		if !entry.IsDir() && !isLink || slices.Contains(skippedDirectories, entry.Name()) {
			continue
		}
		below := dir.Join(entry.Name())
		inner := s
		inner.inFolder = s.inFolder && entry.Name()[0] != '.'
		switch {
		case claude.HoldsWorktrees(below.Abs()):
		case !isLink:
			folders = append(folders, inner.from(below)...)
		case claude.IsDotDirectory(below.Abs()) && !s.linked && below.Exists():
			inner.linked = true
			folders = append(folders, inner.from(below)...)
		case claude.IsMemoryPlace(below.Abs()) && HasMemory(below):
			folders = append(folders, below)
		}
	}
	return folders
}

// Named returns the folders that a file or directory given by the user selects.
func Named(location vfs.Location, isDirectory bool, skipped func(vfs.Location, error)) []vfs.Location {
	dir := location
	if !isDirectory {
		dir = location.Parent()
	}
	entries, _ := list(dir)
	if memory.FindIndex(entries) == memory.IndexName && !dir.IsRepository() {
		return []vfs.Location{dir}
	}
	if isDirectory && dir.IsRepository() {
		return Search(dir, skipped)
	}
	folder, found := Around(dir)
	if found {
		return []vfs.Location{folder}
	}
	if IsNamedFolder(dir) {
		return []vfs.Location{dir}
	}
	if isDirectory {
		return Search(dir, skipped)
	}
	return nil
}
