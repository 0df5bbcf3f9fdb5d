package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
)

func newSplitCommand(c *console) *cobra.Command {
	var at []string
	command := &cobra.Command{Use: "split NOTE", Short: "Give each fact of a note a note of its own", Args: takes(1, 1), ValidArgsFunction: completeNotes(1)}
	command.Flags().StringSliceVar(&at, "at", nil, "start a new note at `LINE[:NAME]`; by default where note-multi-fact says that facts start")
	return newReshapeCommand(c, command, func(r *reshaping, args []string) error {
		return r.onNotes(args, func(folder *workspace.Loaded, notes []*memory.File) (*edit.Reshaping, error) {
			editor, note := folder.Editor(), notes[0]
			if err := edit.Obstacle(note); err != nil {
				return nil, err
			}
			cuts, err := parseCuts(note, at)
			if len(at) == 0 {
				if cuts, _ = edit.CutsAt(note, editor.Prose.FactStarts(note)); cuts == nil {
					err = errors.New("no second fact is seen in " + note.Path + "; say where one starts with --at LINE")
				}
			}
			if err != nil {
				return nil, err
			}
			return editor.Split(note, cuts)
		})
	})
}

func parseCuts(note *memory.File, at []string) ([]edit.Cut, error) {
	var starts []int
	offset := 0
	for line := range strings.Lines(note.Text) {
		starts, offset = append(starts, offset), offset+len(line)
	}
	var cuts []edit.Cut
	for _, value := range at {
		number, name, _ := strings.Cut(value, ":")
		line, err := strconv.Atoi(strings.TrimSpace(number))
		if err != nil || line < 1 || line > len(starts) {
			return nil, fmt.Errorf("--at %s: LINE is a number from 1 to %d, the last line of %s", value, len(starts), note.Path)
		}
		cuts = append(cuts, edit.Cut{Offset: starts[line-1], Name: strings.TrimSpace(name)})
	}
	return cuts, nil
}
