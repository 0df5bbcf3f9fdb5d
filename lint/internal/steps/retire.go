package steps

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"mnemolint/lint/internal/outline"
	"mnemolint/lint/memory"
)

// retire moves a note into the archive and takes its entries out. If by names a note, the links of live notes lead there.
func (d *Draft) retire(note *memory.File, by string) error {
	path, said := note.Path, len(d.Account)
	stumps, err := d.TakeOutOfIndex(note)
	if err == nil && by != "" {
		err = d.on(by, func(other *memory.File) error { return d.supersede(d.Folder.At(path), other) })
	}
	to := path
	if err == nil && !note.Retired() {
		to = d.placeInArchive(note)
		err = d.Move(d.Folder.At(path), to)
	}
	if err != nil {
		return err
	}
	d.Account = slices.Insert(slices.DeleteFunc(d.Account, func(line string) bool { return strings.HasPrefix(line, "Moved "+path+" to "+to) }),
		said, strings.TrimSuffix(fmt.Sprintf("Retired %s to %s, replaced by %s", path, to, by), ", replaced by ")+".")
	if stumps != nil {
		d.Say("An entry that holds more stays: " + strings.Join(stumps, ", "))
	}
	return nil
}

// TakeOutOfIndex takes a note's entries out of the index and the hubs. Words that only an entry had go into the note.
// It returns the places of the entries that cannot be parted from the text around them.
func (d *Draft) TakeOutOfIndex(note *memory.File) (stumps []string, err error) {
	var taken []takenEntry
	for _, file := range d.referrers(note) {
		if file.Kind == memory.Note || file.File == note {
			continue
		}
		taken = append(taken, d.takeEntries(&file, true)...)
		for _, link := range file.references {
			if outline.IsEntry(file.File, link) {
				stumps = append(stumps, d.placeOf(file.File, link.Start))
			}
		}
	}
	d.AddAtTop(note, d.wordsOfEntries(taken, note.Path, note.Text)...)
	if err := d.Commit(); err != nil {
		return nil, err
	}
	return slices.Compact(stumps), d.tendHubs(taken)
}

// supersede points the links of live notes at other, and says in the note what replaced it.
func (d *Draft) supersede(note, other *memory.File) error {
	if note == other || other.Retired() {
		return fmt.Errorf("%s cannot take the place of %s: name another note, and a live one", other.Path, note.Path)
	}
	referrers := slices.DeleteFunc(d.referrers(note), func(file referrer) bool {
		return file.File == note || file.File == other || file.Retired() || file.Kind == memory.Index
	})
	r := newRepointing(d.Folder)
	for _, file := range referrers {
		for _, link := range file.references {
			r.point(file.File, link, file.File, other)
			if anchor, found := outline.AnchorOf(file.File, link); found && !slices.Contains(outline.Anchors(other), outline.AnchorKey(file.Slice(anchor))) {
				r.set(file.File, memory.Span{Start: anchor.Start - len("#"), End: anchor.End}, "")
			}
		}
	}
	r.addTo(d.Changes)
	if notice := "> " + d.Conventions().ReplacedBy + " " + d.LinkText(note, other); !strings.Contains(note.Text, notice) {
		d.AddAtTop(note, notice)
	}
	d.sayLeft(referrers)
	if err := cmp.Or(r.err, d.Commit()); err != nil {
		return err
	}
	return d.dropRepeatedLinks(other.Path, referrers, false)
}

// placeInArchive returns a free path in the archive that the folder has, or else in a new one.
func (d *Draft) placeInArchive(note *memory.File) string {
	dirs := []string{"archive", "Archive", "archived", "Archived", "ARCHIVE"}
	dir := dirs[max(0, slices.IndexFunc(dirs, d.Folder.HasDirectory))]
	to := path.Join(dir, path.Base(note.Path))
	for n := 2; d.Folder.At(to) != nil; n++ {
		to = fmt.Sprintf("%s/%s-%d.md", dir, note.Stem(), n)
	}
	return to
}
