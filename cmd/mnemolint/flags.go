package main

import (
	"slices"
	"strings"

	"github.com/fatih/color"
	"github.com/spf13/cobra"

	"mnemolint/cmd/mnemolint/internal/display"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
)

// choice is a flag that takes one of a few words.
type choice struct {
	value   *string
	choices []string
}

func (c choice) String() string { return *c.value }
func (choice) Type() string     { return "string" }

func (c choice) Set(value string) error {
	if !slices.Contains(c.choices, value) {
		return lint.Unknown("value", value, c.choices)
	}
	*c.value = value
	return nil
}

func addChoice(command *cobra.Command, value *string, name, initial, usage string, choices ...string) {
	*value = initial
	command.Flags().Var(choice{value, choices}, name, usage+": "+strings.Join(choices, ", "))
	complete(command, name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

// sharedFlags are the flags of every command that loads folders.
type sharedFlags struct{ config, color string }

func (s *sharedFlags) addConfig(command *cobra.Command) {
	command.Flags().StringVar(&s.config, "config", "", "use this `FILE` in place of the nearest .mnemolint.yaml")
}

func (s *sharedFlags) addColor(command *cobra.Command) {
	addChoice(command, &s.color, "color", "auto", "when to colour the output", "auto", "always", "never")
}

func (s *sharedFlags) workspace(c *console) (*workspace.Workspace, error) {
	w, err := workspace.New("", c.notice)
	if err == nil {
		w.ConfigFile = s.config
	}
	return w, err
}

// palette returns the colours for --color. For "auto", the library checks the terminal and NO_COLOR.
func (s *sharedFlags) palette() display.Palette {
	return display.Palette{Enabled: s.color == "always" || s.color == "auto" && !color.NoColor}
}

// checkCommand returns a mnemolint command line with the given flags and paths, quoted for the shell.
func (s *sharedFlags) checkCommand(flags []string, paths ...string) string {
	return escape.Command(workspace.Command(flags, s.config, paths))
}
