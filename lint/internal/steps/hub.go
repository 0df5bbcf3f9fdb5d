package steps

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
	"mnemolint/lint/wording"
)

// fillHub moves the entries of some notes into a hub, which it makes and lists if it is new.
func (d *Draft) fillHub(step plan.Hub) error {
	if step.Name == "" || len(step.Notes) == 0 {
		return errors.New("a hub needs a section of the index, or else a name and some notes")
	}
	hubPath, err := d.hubPath(step.Name)
	if err = cmp.Or(err, CheckWords(step.Description), changeset.CheckAppendable(d.Folder.Index)); err != nil {
		return err
	}
	var notes []*memory.File
	for _, name := range step.Notes {
		note, err := d.Folder.Note(name)
		switch {
		case err != nil:
			return err
		case note.Path == hubPath:
			return errors.New("a hub cannot list itself")
		case !slices.Contains(notes, note):
			notes = append(notes, note)
		}
	}
	d.addToHub(hubPath, step.Description, notes)
	if err := d.Commit(); err != nil {
		return err
	}
	if hub, first := d.Folder.At(hubPath), d.Folder.At(notes[0].Path); !hub.Listed && d.ListBeside(d.Changes, first, []writing.Entry{d.EntryFor(hub)}, d.Folder.Index) {
		err = d.Commit()
	} else if !hub.Listed {
		err = d.listAsked(hub)
	}
	if err = cmp.Or(err, d.takeFromOthers(hubPath, notes)); err != nil {
		return err
	}
	d.Say(fmt.Sprintf("Listed %s in %s.", wording.Count(len(notes), "note"), hubPath))
	if step.Description != "" {
		return d.reword(d.Folder.At(hubPath), plan.Set{Description: step.Description, Hook: step.Description})
	}
	return d.TendHub(hubPath)
}

// hubPath returns the hub that a name means, or where a new one is to be.
func (d *Draft) hubPath(name string) (string, error) {
	if len(d.Folder.Find(name)) == 0 {
		return NewHubPath(name)
	}
	hub, err := d.Folder.Note(name)
	if err != nil {
		return "", err
	} else if hub.Entries == nil {
		return "", fmt.Errorf("%s is an ordinary note, not a hub; choose another name", hub.Path)
	}
	return hub.Path, changeset.CheckAppendable(hub)
}

// NewHubPath returns the file for a hub that the user has named.
func NewHubPath(name string) (string, error) {
	stem := strings.TrimSuffix(name, ".md")
	if err := checkName(strings.TrimPrefix(stem, "MEMORY-")); err != nil {
		return "", err
	} else if !memory.IsNoteName(stem+".md") || stem == "memory" {
		return "", fmt.Errorf("a file at %s.md would not be a note", stem)
	}
	return stem + ".md", nil
}

func (d *Draft) addToHub(hubPath, description string, notes []*memory.File) {
	hub, newline := d.Folder.At(hubPath), d.Folder.Index.Newline()
	var lines []string
	for _, note := range notes {
		if hub == nil || !slices.ContainsFunc(hub.Entries, func(entry memory.Link) bool { return entry.To == note && entry.Leads }) {
			lines = append(lines, "- "+d.lineForHub(note, hubPath))
		}
	}
	if hub == nil {
		name := strings.TrimSuffix(hubPath, ".md")
		if description == "" {
			description = d.DescribeHub(notes)
			d.Rewordings = append(d.Rewordings, plan.Set{Note: hubPath, Description: description})
		}
		d.Changes.Create(hubPath, d.FrontmatterLike(notes[0], writing.SlugOf(name), description, "reference", newline)+strings.Join(lines, newline)+newline)
		return
	}
	if last := len(hub.Blocks) - 1; lines != nil && last >= 0 && hub.Blocks[last].Depth > 0 && len(hub.RelatedLists()) == 0 {
		d.Changes.Edit(hub, changeset.Insert(outline.ItemEnd(hub, last), outline.WithNewline("\n"+strings.Join(lines, "\n"), hub.Newline())))
	} else if lines != nil {
		d.Changes.Edit(hub, changeset.Insert(outline.ItemEnd(hub, hub.BlockAt(hub.Entries[0].Start)), outline.WithNewline("\n"+strings.Join(lines, "\n"), hub.Newline())))
	}
}

// lineForHub returns a note's entry in its own words, as one item that starts with a link, since only such lines make a hub.
func (d *Draft) lineForHub(note *memory.File, hubPath string) string {
	entry := d.EntryFor(note)
	for _, file := range append([]*memory.File{d.Folder.Index}, d.Folder.Notes...) {
		for _, link := range file.Entries {
			if link.To != note || file.Kind == memory.Note {
				continue
			}
			item, isOwn := ownItem(file, link, true)
			if !isOwn {
				continue
			}
			d.Copied(file.Path, hubPath)
			block := file.Blocks[file.BlockAt(link.Start)]
			if link.Leads && link.Form != memory.Citation && block.Kind == memory.ListItem && item.End == file.Line(block.End).End {
				return d.TextFor(file, item, hubPath)
			}
			said := d.wordsOfEntries([]takenEntry{{file, link, item}}, hubPath, "")
			entry.Hook = wording.OneLine(subItem.ReplaceAllString(strings.Join(said, ""), "; "))
			return strings.TrimSuffix(entry.PlainLine(hubPath, false)+" — "+entry.Hook, " — ")
		}
	}
	d.Copied(note.Path, hubPath)
	return entry.PlainLine(hubPath, true)
}

var subItem = regexp.MustCompile(`\s*\n\s*([-*+]|\d+[.)]) `)

func (d *Draft) takeFromOthers(hubPath string, notes []*memory.File) error {
	var taken []takenEntry
	for _, note := range notes {
		for _, file := range d.referrers(d.Folder.At(note.Path)) {
			if file.Kind == memory.Index || file.Kind == memory.Hub && file.Path != hubPath {
				entries := d.takeEntries(&file, true)
				// The first entry has gone to the hub. What any other says must stay somewhere.
				hub := d.Folder.At(hubPath)
				d.AddAtTop(d.Folder.At(note.Path), d.wordsOfEntries(entries, note.Path, hub.Text+" "+note.Text)...)
				taken = append(taken, entries...)
			}
		}
		if err := d.Commit(); err != nil {
			return err
		}
	}
	return d.tendHubs(taken)
}
