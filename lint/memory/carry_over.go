package memory

import (
	"hash/crc32"
	"slices"
	"strings"

	"mnemolint/lint/memory/internal/phrases"
)

// carryOverFrom returns a function that updates an unchanged file's links to point at the new folder's files. That
// function reports false if an added, removed or renamed note could affect the links, so that they must be resolved
// again.
func (f *Folder) carryOverFrom(old *Folder, files, fresh []*File, replaced map[*File]bool) func(*File) bool {
	successors := make([]*File, len(old.all))
	isFresh := map[*File]bool{}
	var renamed []*File
	f.newNames = slices.Clip(old.newNames)
	for _, file := range fresh {
		file.locateIn()
		isFresh[file] = true
		i, found := old.positionOf(file.Path)
		if found && old.all[i].keys == file.keys && (old.all[i].Kind == ConflictCopy) == (file.Kind == ConflictCopy) {
			successors[i] = file
		} else {
			renamed = append(renamed, file)
			f.newNames = append(f.newNames, &File{Path: file.Path, Kind: file.Kind, keys: file.keys})
		}
	}
	for file := range replaced {
		if successors[file.position] == nil {
			renamed = append(renamed, file)
		}
	}
	for _, file := range files {
		if !isFresh[file] {
			successors[file.position] = file
		}
	}
	keys := map[uint32]bool{}
	cited := addCitables(phrases.NewSet[citable](len(renamed)), renamed)
	for _, file := range renamed {
		keys[nameKey(file.keys.stem)], keys[nameKey(file.keys.name)] = true, true
	}
	return func(file *File) bool {
		if isFresh[file] {
			return false
		}
		if len(renamed) > 0 && file.linkKeys == nil {
			for _, link := range file.Links {
				file.linkKeys = append(file.linkKeys, nameKey(link.Target))
			}
		}
		for _, key := range file.linkKeys {
			if len(renamed) > 0 && keys[key] {
				return false
			}
		}
		if len(renamed) > 0 && file.Entries != nil {
			for _, span := range citingSpans(file) {
				for range cited.Find(file.Text, span.Start, span.End, func(citable) bool { return true }) {
					return false
				}
			}
		}
		return follow(file.Links, successors) && follow(file.Entries, successors)
	}
}

func follow(links []Link, successors []*File) bool {
	for i, link := range links {
		if link.To != nil {
			links[i].To = successors[link.To.position]
			if links[i].To == nil {
				return false
			}
		}
	}
	return true
}

// nameKey returns a hash that is equal for a link's target and for every stem or name that it
// could match, even inexactly.
func nameKey(name string) uint32 {
	name = fold(name[strings.LastIndexAny(name, `/\`)+1:])
	for bare := ""; bare != name; {
		bare = name
		name = WithoutTypePrefix(trimMarkdownExtension(name))
	}
	return crc32.ChecksumIEEE([]byte(name))
}
