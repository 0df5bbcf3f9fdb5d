package steps

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/listing"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/secrets"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
	"mnemolint/lint/wording"
)

// set writes the words that a reader has chosen.
func (d *Draft) set(note *memory.File, step plan.Set) error {
	if step == (plan.Set{Note: step.Note}) {
		return errors.New("set needs a description, a type, a title or a hook")
	}
	if err := CheckWords(step.Description, step.Type, step.Title, step.Hook); err != nil {
		return err
	}
	if step.Type != "" && !slices.Contains(d.Types, step.Type) {
		return wording.Unknown("type", step.Type, d.Types)
	}
	before := d.Folder
	if err := d.reword(note, step); err != nil {
		return err
	}
	var given []string
	for _, value := range [][2]string{{"description", step.Description}, {"type", step.Type}, {"title", step.Title}, {"hook", step.Hook}} {
		if value[1] != "" {
			given = append(given, value[0])
		}
	}
	if changeset.Difference(before, d.Folder) == nil {
		d.Say(note.Path + " says that already.")
	} else {
		d.Say(fmt.Sprintf("Set the %s of %s.", wording.List(given, "and"), note.Path))
	}
	return nil
}

// CheckWords refuses words that would do harm in a header or an entry. It never repeats them.
func CheckWords(values ...string) error {
	for _, value := range values {
		switch {
		case !utf8.ValidString(value), strings.ContainsFunc(value, func(r rune) bool { return unicode.IsControl(r) || r == '\u2028' || r == '\u2029' }):
			return errors.New("a value holds a line break or a control character; write it on one line")
		case strings.Contains(value, "---"):
			return errors.New(`a value holds "---", which stops Claude Code from reading a header; write a dash`)
		case len(secrets.Find(value)) > 0:
			return errors.New("a value seems to hold a secret; say only where it is kept")
		}
	}
	return nil
}

func (d *Draft) reword(note *memory.File, step plan.Set) error {
	path, oldDescription := note.Path, note.WholeValue("description")
	if step.Description+step.Type != "" && !writing.HasSoundFrontmatter(note) {
		return fmt.Errorf("the frontmatter of %s is broken or in braces; mend it first", path)
	}
	if note.Frontmatter.End == 0 && step.Description != "" {
		step.Type = cmp.Or(step.Type, d.Folder.TypeFromName(note))
	}
	if err := cmp.Or(d.setField(path, "type", step.Type), d.setField(path, "description", step.Description)); err != nil {
		return err
	}
	if step.Title+step.Hook != "" && !d.Folder.At(path).Listed {
		if err := d.listAsked(d.Folder.At(path)); err != nil {
			return err
		}
	}
	note, reworded := d.Folder.At(path), false
	for _, file := range d.Folder.Files {
		for _, entry := range file.Entries {
			if entry.To == note && file.Kind != memory.Note && leadsEntry(file, entry) {
				reworded = d.rewordEntry(file, entry, step, oldDescription) || reworded
			}
		}
	}
	if step.Title+step.Hook != "" && !reworded {
		return fmt.Errorf("the entry of %s is part of a sentence or shares its line; reword it with a replace step", path)
	}
	return d.Commit()
}

func (d *Draft) setField(path, key, value string) error {
	note := d.Folder.At(path)
	if value == "" {
		return nil
	}
	for _, edit := range writing.SetField(note, key, writing.YamlScalar(value)) {
		d.Changes.Replace(note, edit.Span, edit.Text)
	}
	return d.Commit()
}

// listAsked adds an entry that the user has asked for, even for a note that needs none.
func (d *Draft) listAsked(note *memory.File) error {
	if d.Folder.Index.Missing {
		return fmt.Errorf("there is no %s to list %s in; --fix writes one", memory.IndexName, note.Path)
	}
	entry := d.PlanEntry(note)
	if entry.Obstacle != "" {
		return fmt.Errorf("%s cannot be listed: %s", note.Path, entry.Obstacle)
	}
	listing.AddPlanned(d.Changes, []listing.PlannedEntry{entry})
	return d.Commit()
}

// rewordEntry reports whether the entry has a line of its own, and so a title and a hook.
func (d *Draft) rewordEntry(file *memory.File, entry memory.Link, step plan.Set, oldDescription string) bool {
	hook, separator, found := HookOf(file, entry)
	if !found {
		return false
	}
	inTable := file.Blocks[file.BlockAt(entry.Start)].Kind == memory.TableRow
	escape := func(text string, inLabel bool) string {
		if text = writing.Inert(text, inLabel); inTable {
			return strings.ReplaceAll(text, "|", `\|`)
		}
		return text
	}
	old := wording.OneLine(file.Slice(hook))
	cut, wasCut := strings.CutSuffix(old, "…")
	wasItsStart := wasCut && strings.HasPrefix(oldDescription, cut) || old == writing.FirstClauses(oldDescription, utf8.RuneCountInString(old))
	wasDescription := old != "" && (old == escape(oldDescription, false) || old == oldDescription || wasItsStart)
	if step.Hook == "" && step.Description != "" && wasDescription && d.MayCopy(entry.To.Path, file.Path) == nil {
		step.Hook = step.Description
	}
	if step.Hook != "" {
		d.Changes.Replace(file, hook, separator+escape(step.Hook, false))
	}
	switch label := outline.LabelOf(file, entry); {
	case step.Title == "":
	case entry.Form == memory.MarkdownLink && entry.Contains(entry.TargetSpan.Start):
		d.Changes.Replace(file, label, escape(step.Title, true))
	default:
		target := writing.EscapePath(writing.RelativePath(path.Dir(file.Path), entry.To.Path), false)
		titled := "[" + escape(step.Title, true) + "](" + target + ")"
		if entry.Form == memory.Wikilink && !inTable && !strings.ContainsAny(step.Title, "[]|") {
			titled = "[[" + entry.Target + "|" + step.Title + "]]"
		}
		d.Changes.Replace(file, withBackticks(file, entry), titled)
	}
	return true
}

func withBackticks(file *memory.File, link memory.Link) memory.Span {
	span := link.Span
	if link.Form == memory.Citation {
		span.Start = link.TargetSpan.Start
	}
	if strings.HasSuffix(file.Text[:span.Start], "`") && strings.HasPrefix(file.Text[span.End:], "`") {
		return memory.Span{Start: span.Start - 1, End: span.End + 1}
	}
	return span
}

var hookStart = regexp.MustCompile("^[*`]*(\\s*(?:—|–|--|-|:|：|→|·)\\s*|\\s+|$)")

// HookOf returns the words after an entry's link, or its row's last cell. Where there are none, separator is what must come before them.
func HookOf(file *memory.File, entry memory.Link) (hook memory.Span, separator string, found bool) {
	block := file.Blocks[file.BlockAt(entry.Start)]
	if block.Kind == memory.Paragraph {
		block.End = min(block.End, file.Line(entry.Start).End)
	}
	rest := file.Text[entry.End:max(entry.End, block.End)]
	if _, sharesLine := withSeparator(file, entry, file.Entries); sharesLine {
		return hook, "", false
	}
	if block.Kind == memory.TableRow {
		cells := strings.TrimSuffix(rest, "|")
		bar := strings.LastIndex(strings.ReplaceAll(cells, `\|`, "  "), "|")
		cell := strings.TrimLeft(cells[bar+1:], " ")
		start := entry.End + len(cells) - len(cell)
		return memory.Span{Start: start, End: start + len(strings.TrimRight(cell, " "))}, "", bar >= 0
	}
	rest, _, _ = strings.Cut(rest, " <!--")
	match := hookStart.FindStringSubmatch(rest)
	if match == nil {
		return hook, "", false
	} else if match[1] == "" {
		separator = writing.StyleOf(file).Separator()
	}
	return memory.Span{Start: entry.End + len(match[0]), End: entry.End + len(rest)}, separator, true
}
