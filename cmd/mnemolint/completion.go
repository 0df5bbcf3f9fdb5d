package main

import (
	"strings"

	"github.com/spf13/cobra"

	"mnemolint/cmd/mnemolint/internal/display"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/wording"
	"mnemolint/rules"
)

// completeNotes completes the first count arguments with the stems of the notes in the default folders.
func completeNotes(count int) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		w, err := workspace.New("", func(string) {})
		if err != nil || len(args) >= count {
			return nil, cobra.ShellCompDirectiveDefault
		}
		var names []cobra.Completion
		targets, _ := w.Find(nil)
		for _, target := range targets {
			folder, err := w.Load(target)
			if err != nil {
				continue
			}
			for _, note := range folder.Model.Notes {
				name := note.Stem()
				if len(targets) > 1 || len(folder.Model.Find(name)) > 1 {
					name = folder.Show(note.Path)
				}
				if strings.HasPrefix(name, typed) && escape.Text(name) == name {
					names = append(names, cobra.CompletionWithDesc(name,
						escape.Text(wording.Shorten(display.Description(note), 60))))
				}
			}
		}
		if names == nil {
			return nil, cobra.ShellCompDirectiveDefault
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}
}

func complete(command *cobra.Command, flag string, completion cobra.CompletionFunc) {
	// Registering fails only if the flag does not exist or already has a completion.
	_ = command.RegisterFlagCompletionFunc(flag, completion)
}

// completeRules completes the last name of a comma-separated list.
func completeRules(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	done := typed[:strings.LastIndexByte(typed, ',')+1]
	var names []cobra.Completion
	for _, rule := range rules.All() {
		if strings.HasPrefix(done+rule.Name, typed) {
			names = append(names, cobra.CompletionWithDesc(done+rule.Name, rule.Summary))
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
