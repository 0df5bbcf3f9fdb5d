package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"mnemolint/cmd/mnemolint/internal/catalog"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
	"mnemolint/lint/memory"
)

type listFlags struct {
	sharedFlags
	entries, full        bool
	types, sights, notes []string
	page                 int
	format               string
}

func newListCommand(c *console) *cobra.Command {
	var f listFlags
	command := &cobra.Command{
		Use:     "list [PATH]",
		Short:   "List the notes by subject, or print them all for reading",
		Example: "  mnemolint list\n  mnemolint list --sight cut,none\n  mnemolint list --full --page 1",
		Args:    takes(0, 1),
		RunE: func(command *cobra.Command, paths []string) error {
			paged := command.Flags().Changed("page")
			if paged && f.page < 1 {
				return errors.New("--page must be 1 or more")
			}
			if f.format == "json" && (paged || f.entries || f.full) {
				return errors.New("--entries, --full and --page are for text output, not for --format json")
			}
			return runList(c, f, paths)
		},
	}
	flags := command.Flags()
	flags.BoolVar(&f.entries, "entries", false, "add each note's entry, whole description and nearest notes")
	flags.BoolVar(&f.full, "full", false, "print the index, then each note with its entry and its text")
	flags.IntVar(&f.page, "page", 0, "print only page `N`; a page is short enough for Claude to see whole")
	flags.StringSliceVar(&f.types, "type", nil, "only notes of these `TYPES`, with commas")
	flags.StringSliceVar(&f.sights, "sight", nil,
		"only notes whose entry is in these `PLACES`: index (loaded), hub, cut (in the index but not loaded), none")
	flags.StringArrayVar(&f.notes, "note", nil, "only this `NOTE`; repeat for several")
	addChoice(command, &f.format, "format", "text", "output format", "text", "json")
	complete(command, "type", cobra.FixedCompletions(memory.Types(), cobra.ShellCompDirectiveNoFileComp))
	complete(command, "sight", cobra.FixedCompletions(catalog.Sights(), cobra.ShellCompDirectiveNoFileComp))
	complete(command, "note", completeNotes(2))
	f.addConfig(command)
	return command
}

func runList(c *console, flags listFlags, paths []string) error {
	w, err := flags.workspace(c)
	if err != nil {
		return err
	}
	defer w.Close()
	folder, err := loadOneFolder(c, w, paths)
	if err != nil {
		return err
	}
	filter, err := flags.filter(w, folder)
	if err != nil {
		return err
	}
	listed := catalog.New(folder, filter)
	if flags.format == "json" {
		return escape.JSON(c.out, listed)
	}
	isFiltered := len(filter.Types)+len(filter.Sights)+len(filter.Notes) > 0
	if isFiltered && len(listed.Notes) == 0 {
		c.notice("no live note matches")
	}
	blocks := listed.Blocks(flags.detail(), !isFiltered)
	if flags.page > 0 {
		return printPage(c, folder, blocks, flags.page)
	}
	for _, block := range blocks {
		fmt.Fprint(c.out, block)
	}
	return nil
}

func (f listFlags) detail() catalog.Detail {
	switch {
	case f.full:
		return catalog.Full
	case f.entries:
		return catalog.WithEntries
	}
	return catalog.OneLine
}

// filter checks the values of --type, --sight and --note. An invalid type is accepted if a note has it.
func (f listFlags) filter(w *workspace.Workspace, folder *workspace.Loaded) (catalog.Filter, error) {
	filter := catalog.Filter{Types: f.types, Sights: f.sights}
	for _, sight := range f.sights {
		if !slices.Contains(catalog.Sights(), sight) {
			return filter, lint.Unknown("sight", sight, catalog.Sights())
		}
	}
	for _, name := range f.types {
		isUsed := slices.ContainsFunc(folder.Model.Notes, func(note *memory.File) bool { return note.Type() == name })
		if !isUsed && !slices.Contains(folder.Config.Types(), name) {
			return filter, lint.Unknown("type", name, folder.Config.Types())
		}
	}
	for _, name := range f.notes {
		note, err := w.NoteIn(folder, name)
		if err != nil {
			return filter, err
		}
		if note.Retired() {
			return filter, fmt.Errorf("%s is retired, and list shows only live notes", note.Path)
		}
		filter.Notes = append(filter.Notes, note)
	}
	return filter, nil
}

func printPage(c *console, folder *workspace.Loaded, blocks []string, number int) error {
	const roomForFrame = 200
	location := "Folder: " + escape.Text(folder.Path)
	pages := catalog.Pages(blocks, catalog.MaxPage-roomForFrame-memory.Units(location))
	if number > len(pages) {
		return fmt.Errorf("there is no page %d; the last is %d", number, len(pages))
	}
	fmt.Fprintf(c.out, "Page %d of %d\n%s\n\n%s", number, len(pages), location, pages[number-1])
	if number < len(pages) {
		fmt.Fprintf(c.out, "End of page %d. The same command with --page %d prints the next.\n", number, number+1)
	} else {
		fmt.Fprintln(c.out, "End of the last page.")
	}
	return nil
}
