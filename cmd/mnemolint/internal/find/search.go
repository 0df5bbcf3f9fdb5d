package find

import (
	"io/fs"
	"slices"

	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/lint/memory"
)

var skippedDirectories = []string{".git", "node_modules", "vendor", "testdata"}

// Search returns the folders at and beneath dir. It tells skipped of each directory that it cannot read.
func Search(dir vfs.Location, skipped func(vfs.Location, error)) []vfs.Location {
	return search(dir, false, skipped)
}

func search(dir vfs.Location, inFolder bool, skipped func(vfs.Location, error)) []vfs.Location {
	entries, err := list(dir)
	if err != nil {
		if !inFolder {
			skipped(dir, err)
		}
		return nil
	}
	var folders []vfs.Location
	// The folder above leaves out any subfolder with an index, so it must be taken here.
	if inFolder && memory.FindIndex(entries) == memory.IndexName || isFolder(dir, entries) {
		folders, inFolder = append(folders, dir), true
	}
	for _, entry := range entries {
		switch below := dir.Join(entry.Name()); {
		case entry.IsDir() && !slices.Contains(skippedDirectories, entry.Name()):
			folders = append(folders, search(below, inFolder && entry.Name()[0] != '.', skipped)...)
		case entry.Type()&fs.ModeSymlink != 0 && isKnownPlace(below) && HasMemory(below):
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
	if folder, found := Around(dir); found {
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
