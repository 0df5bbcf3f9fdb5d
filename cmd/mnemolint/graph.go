package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/unicode/norm"

	"mnemolint/cmd/mnemolint/internal/graph"
	"mnemolint/cmd/mnemolint/internal/view"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
	"mnemolint/lint/memory"
)

type graphFlags struct {
	sharedFlags
	format, around string
	depth          int
}

func newGraphCommand(c *console) *cobra.Command {
	var f graphFlags
	command := &cobra.Command{
		Use:   "graph [PATH]",
		Short: "Print the links between a folder's notes",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, paths []string) error {
			if command.Flags().Changed("depth") && (f.around == "" || f.depth < 0) {
				return errors.New("--depth takes a number from 0 up, and goes with --around")
			}
			return runGraph(c, f, paths)
		},
	}
	addChoice(command, &f.format, "format", "mermaid", "output format", graph.Formats()...)
	command.Flags().StringVar(&f.around, "around", "", "show only the neighbourhood of `NOTE`: its path, file name or name")
	command.Flags().IntVar(&f.depth, "depth", 1, "how many links from that note to go, in either direction")
	f.addConfig(command)
	return command
}

func runGraph(c *console, flags graphFlags, paths []string) error {
	w, err := flags.workspace(c)
	if err != nil {
		return err
	}
	if info, err := os.Stat(flags.around); err == nil && !info.IsDir() && len(paths) == 0 {
		paths = []string{flags.around}
	}
	folders, err := loadFolders(c, w, paths)
	if err != nil {
		return err
	}
	if len(folders) > 1 {
		var names []string
		for _, folder := range folders {
			names = append(names, folder.Path)
		}
		return fmt.Errorf("a graph is of one folder; name one of: %s", strings.Join(names, ", "))
	}
	g := graph.New(folders[0].Model)
	if flags.around != "" {
		centre, err := findNote(w, folders[0], flags.around)
		if err != nil {
			return err
		}
		g = g.Around(centre, flags.depth)
	}
	return g.Write(c.out, flags.format)
}

// findNote returns the position among the folder's notes of the one that the user means.
func findNote(w *workspace.Workspace, folder *workspace.Folder, wanted string) (int, error) {
	fromHere, _ := view.Within(folder.Abs(), w.Abs(wanted))
	var stems []string
	for _, nameOf := range []func(*memory.File) string{
		func(note *memory.File) string { return note.Path },
		func(note *memory.File) string { return note.Stem() + ".md" },
		(*memory.File).Name,
	} {
		if i := slices.IndexFunc(folder.Model.Notes, func(note *memory.File) bool {
			return slices.ContainsFunc([]string{wanted, wanted + ".md", fromHere}, func(name string) bool {
				return norm.NFC.String(name) == norm.NFC.String(nameOf(note))
			})
		}); i >= 0 {
			return i, nil
		}
	}
	for _, note := range folder.Model.Notes {
		stems = append(stems, note.Stem())
	}
	return 0, lint.Unknown("note", wanted, stems)
}
