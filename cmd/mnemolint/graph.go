package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"mnemolint/cmd/mnemolint/internal/graph"
	"mnemolint/lint/wording"
)

type graphFlags struct {
	sharedFlags
	format, around string
	depth          int
}

func newGraphCommand(c *console) *cobra.Command {
	var f graphFlags
	command := &cobra.Command{
		Use:     "graph [PATH]",
		Short:   "Print the links between a folder's notes",
		Example: "  mnemolint graph --around dough-sheet --format dot",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, paths []string) error {
			if command.Flags().Changed("depth") && (f.around == "" || f.depth < 0) {
				return errors.New("--depth must be 0 or more, and needs --around")
			}
			return runGraph(c, f, paths)
		},
	}
	addChoice(command, &f.format, "format", "mermaid", "output format", graph.Formats()...)
	command.Flags().StringVar(&f.around, "around", "",
		"show only the neighbourhood of `NOTE`: its path, file name or name")
	command.Flags().IntVar(&f.depth, "depth", 1, "how many links from that note to go, in either direction")
	complete(command, "around", completeNotes(1))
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
	folder, err := loadOneFolder(c, w, paths)
	if err != nil {
		return err
	}
	g := graph.New(folder.Model)
	if flags.around != "" {
		centre, err := w.NoteIn(folder, flags.around)
		if err != nil {
			return err
		}
		g = g.Around(g.Positions()[centre], flags.depth)
	}
	if flags.format == "mermaid" && g.TooLargeForMermaid() {
		c.notice(fmt.Sprintf("Mermaid will not draw this graph of %s: it takes %d links and %s characters at most. "+
			"Use --around NOTE, --format dot, or audit --html",
			wording.Count(len(g.Links), "link"), graph.MermaidLinks, wording.Number(graph.MermaidCharacters)))
	}
	return g.Write(c.out, flags.format)
}
