package find

import (
	"io/fs"
	"slices"

	"mnemolint/cmd/mnemolint/internal/view"
	"mnemolint/lint/memory"
)

var skippedDirectories = []string{".git", "node_modules", "vendor", "testdata"}

// Search returns the folders at and beneath dir. It tells skipped of each directory that it cannot read.
func Search(dir view.Place, skipped func(view.Place, error)) []view.Place {
	return search(dir, false, skipped)
}

func search(dir view.Place, inFolder bool, skipped func(view.Place, error)) []view.Place {
	entries, err := list(dir)
	if err != nil {
		if !inFolder {
			skipped(dir, err)
		}
		return nil
	}
	var folders []view.Place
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
func Named(place view.Place, isDirectory bool, skipped func(view.Place, error)) []view.Place {
	dir := place
	if !isDirectory {
		dir = place.Parent()
	}
	entries, _ := list(dir)
	if memory.FindIndex(entries) == memory.IndexName && !dir.IsRepository() {
		return []view.Place{dir}
	}
	if isDirectory && dir.IsRepository() {
		return Search(dir, skipped)
	}
	if folder, found := Around(dir); found {
		return []view.Place{folder}
	}
	if IsNamedFolder(dir) {
		return []view.Place{dir}
	}
	if isDirectory {
		return Search(dir, skipped)
	}
	return nil
}
