package workspace

import (
	"strings"

	"mnemolint/lint/plan"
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

// CommandFor returns the words of the command that takes a step, or nil.
func (f *Loaded) CommandFor(step plan.Step) []string {
	words, notes := plan.Command(step)
	paths := []string{f.Path}
	if words == nil {
		return nil
	} else if notes != nil {
		paths = nil
	}
	for _, note := range notes {
		paths = append(paths, f.Show(note))
	}
	return Command(words, f.namedConfig, paths)
}
