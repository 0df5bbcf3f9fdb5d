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

// CommandFor returns the command line that performs a step, or nil if there is none.
func (f *Loaded) CommandFor(step plan.Step) []string { return f.CommandNaming(step, f.Show) }

// CommandNaming is CommandFor with a function that names each note, given its path in the folder.
func (f *Loaded) CommandNaming(step plan.Step, name func(path string) string) []string {
	words, notes := plan.Command(step)
	paths := []string{f.Path}
	if words == nil {
		return nil
	}
	if notes != nil {
		paths = nil
	}
	for _, note := range notes {
		paths = append(paths, name(note))
	}
	return Command(words, f.namedConfig, paths)
}
