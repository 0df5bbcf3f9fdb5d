package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/search"
	"mnemolint/cmd/mnemolint/internal/workspace"
)

type findFlags struct {
	sharedFlags
	in     []string
	format string
	limit  int
	all    bool
}

func newFindCommand(c *console) *cobra.Command {
	var f findFlags
	command := &cobra.Command{
		Use:               "find WORD...",
		Short:             "Print the notes that best match some words",
		Example:           "  mnemolint find flour order\n  mnemolint find --all -- --no-verify",
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, words []string) error {
			query := strings.TrimSpace(strings.Join(words, " "))
			switch {
			case query == "":
				return errors.New("find needs a word to look for: mnemolint find WORD")
			case f.all && f.in != nil:
				return errors.New("--all cannot be combined with --in")
			case f.limit < 1:
				return errors.New("--limit must be 1 or more")
			default:
				return runFind(c, f, query)
			}
		},
	}
	command.Flags().StringArrayVar(&f.in, "in", nil,
		"search the folders at `PATH`, instead of the default ones")
	command.Flags().BoolVar(&f.all, "all", false, "search every folder that Claude Code keeps for this user")
	command.Flags().IntVar(&f.limit, "limit", 5, "print at most `N` notes")
	addChoice(command, &f.format, "format", "text", "output format", "text", "json")
	f.addConfig(command)
	f.addColor(command)
	return command
}

func runFind(c *console, flags findFlags, query string) error {
	w, err := flags.workspace(c)
	if err != nil {
		return err
	}
	var folders []*workspace.Loaded
	if flags.all {
		folders, err = loadAll(c, w)
	} else {
		folders, err = loadFolders(c, w, flags.in)
	}
	if err != nil {
		return err
	}
	for _, folder := range folders {
		for _, note := range folder.Model.Notes {
			if note.Err != nil {
				c.notice(folder.Show(note.Path) + " is not searched: " + note.Err.Error())
			}
		}
	}
	found := search.In(folders, query, flags.limit)
	if flags.format == "json" {
		err = escape.JSON(c.out, found)
	} else {
		found.WriteText(c.out, flags.palette())
	}
	if err == nil && len(found.Hits) == 0 {
		c.notice("no note has any of these words")
		return errFindings
	}
	return err
}
