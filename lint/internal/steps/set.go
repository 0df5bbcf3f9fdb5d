package steps

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"mnemolint/lint/internal/listing"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/secrets"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
	"mnemolint/lint/wording"
)

// Set writes descriptions, types, titles and summaries. No two steps may name the same note.
func (builder *Builder) Set(steps ...plan.Set) error {
	if len(steps) == 0 {
		return nil
	}
	steps = slices.Clone(steps)
	for i, step := range steps {
		note, err := builder.Folder.Note(step.Note)
		if err != nil {
			return err
		}
		err = builder.checkSet(step)
		if err != nil {
			return err
		}
		steps[i].Note = note.Path
	}
	before := builder.Folder
	err := builder.reword(steps...)
	if err != nil {
		return err
	}
	oldEntries := outline.EntriesByNote(before)
	newEntries := outline.EntriesByNote(builder.Folder)
	isSameEntry := func(a, b outline.Entry) bool { return a.In.Slice(a.Span) == b.In.Slice(b.Span) }
	for _, step := range steps {
		old := before.At(step.Note)
		now := builder.Folder.At(step.Note)
		if old.Source() == now.Source() && slices.EqualFunc(oldEntries[old], newEntries[now], isSameEntry) {
			builder.Say(step.Note + " says that already.")
		} else {
			builder.Say(fmt.Sprintf("Set the %s of %s.", wording.List(givenKeys(step), "and"), step.Note))
		}
	}
	return nil
}

func (builder *Builder) checkSet(step plan.Set) error {
	if len(givenKeys(step)) == 0 {
		return errors.New("set needs a description, a type, a title or a summary (hook)")
	}
	err := CheckWords(step.Description, step.Type, step.Title, step.Hook)
	if err == nil && step.Type != "" && !slices.Contains(builder.Types, step.Type) {
		return wording.Unknown("type", step.Type, builder.Types)
	}
	return err
}

// givenKeys returns the names of the values that a step sets.
func givenKeys(step plan.Set) []string {
	values := map[string]string{
		"description": step.Description, "type": step.Type, "title": step.Title, "hook": step.Hook,
	}
	keys := []string{"description", "type", "title", "hook"}
	return slices.DeleteFunc(keys, func(key string) bool { return values[key] == "" })
}

// CheckWords returns an error for text that must not go into a header or an entry, such as a
// secret. The error never quotes the text.
func CheckWords(values ...string) error {
	for _, value := range values {
		isControl := func(r rune) bool {
			return unicode.IsControl(r) || r == '\u2028' || r == '\u2029'
		}
		switch {
		case !utf8.ValidString(value), strings.ContainsFunc(value, isControl):
			return errors.New("a value holds a line break or a control character; write it on one line")
		case strings.Contains(value, "---"):
			return errors.New(`a value holds "---", which stops Claude Code from reading a header; write a dash`)
		case len(secrets.Find(value)) > 0:
			return errors.New("a value seems to hold a secret; say only where it is kept")
		}
	}
	return nil
}

// reword writes the values of steps whose Note is a path: first the headers, then the entries.
func (builder *Builder) reword(steps ...plan.Set) error {
	if len(steps) == 0 {
		return nil
	}
	before := builder.Folder
	err := builder.writeHeaders(steps)
	if err != nil {
		return err
	}
	var unlisted []*memory.File
	for _, step := range steps {
		note := builder.Folder.At(step.Note)
		if step.Title+step.Hook != "" && !note.Listed {
			unlisted = append(unlisted, note)
		}
	}
	err = builder.listAsked(unlisted...)
	if err != nil {
		return err
	}
	return builder.rewordEntries(steps, before)
}

// writeHeaders writes the types, then the descriptions. Two commits are needed, since either may create the header.
func (builder *Builder) writeHeaders(steps []plan.Set) error {
	for _, step := range steps {
		note := builder.Folder.At(step.Note)
		if step.Description+step.Type != "" && !writing.HasSoundFrontmatter(note) {
			return fmt.Errorf("the frontmatter of %s is broken or in braces; fix it first", note.Path)
		}
		if note.Frontmatter.End == 0 && step.Description != "" {
			step.Type = cmp.Or(step.Type, builder.Folder.TypeFromName(note))
		}
		builder.setField(note, "type", step.Type)
	}
	err := builder.Commit()
	if err != nil {
		return err
	}
	for _, step := range steps {
		builder.setField(builder.Folder.At(step.Note), "description", step.Description)
	}
	return builder.Commit()
}

// rewordEntries writes the titles and summaries. before is the folder with the old descriptions.
func (builder *Builder) rewordEntries(steps []plan.Set, before *memory.Folder) error {
	stepFor := map[*memory.File]plan.Set{}
	isReworded := map[string]bool{}
	for _, step := range steps {
		stepFor[builder.Folder.At(step.Note)] = step
	}
	for _, file := range builder.Folder.Files {
		if file.Kind == memory.Note {
			continue
		}
		style := sync.OnceValue(func() writing.EntryStyle { return writing.StyleOf(file) })
		for _, entry := range file.Entries {
			step, isWanted := stepFor[entry.To]
			if !isWanted || !leadsEntry(file, entry) {
				continue
			}
			summary, found := summaryOf(file, entry)
			if found {
				builder.rewordSummary(file, summary, style, step, before.At(step.Note).WholeValue("description"))
				builder.retitle(file, entry, step.Title)
				isReworded[step.Note] = true
			}
		}
	}
	for _, step := range steps {
		if step.Title+step.Hook != "" && !isReworded[step.Note] {
			const problem = "the entry of %s is part of a sentence or shares its line; reword it with a replace step"
			return fmt.Errorf(problem, step.Note)
		}
	}
	return builder.Commit()
}

func (builder *Builder) setField(note *memory.File, key, value string) {
	if value == "" {
		return
	}
	for _, edit := range writing.SetField(note, key, writing.YamlScalar(value)) {
		builder.Pending.Replace(note, edit.Span, edit.Text)
	}
}

// listAsked adds the entries that the user has asked for, even for notes that need none.
func (builder *Builder) listAsked(notes ...*memory.File) error {
	if len(notes) == 0 {
		return nil
	}
	if builder.Folder.Index.Missing {
		return fmt.Errorf("there is no %s to list %s in; --fix writes one", memory.IndexName, notes[0].Path)
	}
	entries := builder.PlanAsked(notes)
	for _, entry := range entries {
		if entry.Obstacle != "" {
			return fmt.Errorf("%s cannot be listed: %s", entry.Note.Path, entry.Obstacle)
		}
	}
	listing.AddPlanned(builder.Pending, entries)
	return builder.Commit()
}
