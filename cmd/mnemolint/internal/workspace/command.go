package workspace

import (
	"strings"

	"mnemolint/lint"
)

// Command returns the words of a mnemolint command, for the user to run from the same directory.
func Command(start []string, config string, paths []string) []string {
	words := append([]string{"mnemolint"}, start...)
	if config != "" {
		words = append(words, "--config", config)
	}
	for _, name := range paths {
		if strings.HasPrefix(name, "-") {
			name = "./" + name
		}
		words = append(words, name)
	}
	return words
}

// CommandFor returns the words of a remedy, or nil.
func (f *Loaded) CommandFor(remedy *lint.Remedy) []string {
	if remedy == nil {
		return nil
	}
	paths := []string{f.Path}
	if len(remedy.Notes) > 0 {
		paths = nil
	}
	for _, note := range remedy.Notes {
		paths = append(paths, f.Show(note.Path))
	}
	return Command(append([]string{remedy.Verb}, remedy.Flags...), f.namedConfig, paths)
}
