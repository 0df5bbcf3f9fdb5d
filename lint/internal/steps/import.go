package steps

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/gate"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
	"mnemolint/lint/wording"
)

// importing is the state of one import.
type importing struct {
	*Builder
	plan.Import
	// arriving holds the notes to copy. home maps each source note to its path in this folder,
	// including notes that are here already.
	arriving []*memory.File
	home     map[*memory.File]string
}

// Import copies notes from another folder. It overwrites nothing, and never lets a link resolve
// to a different note of the same name.
func (builder *Builder) Import(step plan.Import) error {
	im := &importing{Builder: builder, Import: step, home: map[*memory.File]string{}}
	if err := im.choose(); err != nil || len(im.arriving) == 0 {
		return err
	}
	trial := changeset.New(builder.Folder)
	for _, note := range im.arriving {
		trial.Copy(note, im.home[note], im.sourceOf(note, nil))
	}
	future, err := trial.Apply()
	if err != nil {
		return err
	}
	r := newRepointing(future)
	theirs := newRepointing(future)
	for _, file := range builder.Folder.Targets() {
		r.mendStrayLinks(file, func(file *memory.File) *memory.File { return future.At(file.Path) })
	}
	r.addTo(builder.Pending)
	var paths []string
	for _, note := range im.arriving {
		to := im.home[note]
		im.repoint(theirs, note)
		builder.Pending.Copy(note, to, im.sourceOf(note, theirs.edits[note]))
		builder.Excused[to] = gate.CameWithFaults
		builder.Imported[to] = path.Join(step.Path, note.Path)
		paths = append(paths, to)
	}
	if builder.Folder.Index.Missing {
		builder.Pending.Edit(builder.Folder.Index, changeset.Edit{})
	}
	if im.takesWholeIndex() {
		im.copyIndex()
	}
	im.keepEntries()
	builder.Say(fmt.Sprintf("Imported %s from %s.", wording.Count(len(paths), "note"), step.Path))
	if err := cmp.Or(r.err, theirs.err); err != nil {
		return err
	}
	if err := builder.Commit(); err != nil {
		return err
	}
	return builder.List(paths...)
}

// choose sorts the source's notes into those to copy, those already here, and those to leave behind.
func (im *importing) choose() error {
	here := newTwinFinder(im.Folder)
	taken := map[string]bool{}
	for _, file := range im.Folder.Targets() {
		taken[strings.ToLower(file.Stem())], taken[strings.ToLower(file.Name())] = true, true
	}
	delete(taken, "")
	var refusals []string
	passedOver := 0
	isNamed := map[string]bool{}
	for _, path := range im.Notes {
		isNamed[path] = true
	}
	for _, note := range im.From.Notes {
		isWanted := isNamed[note.Path] || im.Notes == nil && !note.Retired()
		twin := here.twinOf(im.From, note)
		switch {
		case twin != nil:
			im.home[note] = twin.Path
			if isWanted {
				passedOver++
			}
		case !isWanted:
		case note.Err != nil:
			refusals = append(refusals, fmt.Sprintf("%s is left behind: it %v", note.Path, note.Err))
		case len(note.Secrets) > 0:
			refusals = append(refusals, fmt.Sprintf("%s is left behind: it holds a secret, on line %d", note.Path,
				note.Position(note.Secrets[0].Start).Line))
		case im.Ignored != nil && im.Ignored(note.Path) && im.Tracked != nil && im.Tracked(note.Path):
			refusals = append(refusals, note.Path+" is left behind: git ignores it there, and would not here")
		default:
			im.arriving, im.home[note] = append(im.arriving, note), im.freePath(note, taken)
		}
	}
	if len(im.arriving)+passedOver == 0 {
		return errors.New(cmp.Or(strings.Join(refusals, "; "), im.Path+" has no live note"))
	}
	for _, refusal := range refusals {
		im.Say(refusal + ".")
	}
	if passedOver > 0 {
		im.Say("Passed over " + wording.Count(passedOver, "note") + " that the folder has already.")
	}
	return nil
}

// freePath returns the path for an imported note. It adds a number if the stem or name is taken.
func (im *importing) freePath(note *memory.File, taken map[string]bool) string {
	if !taken[strings.ToLower(note.Stem())] && !taken[strings.ToLower(note.Name())] {
		return note.Path
	}
	stem := note.Stem()
	joiner := "-"
	if strings.Contains(memory.WithoutTypePrefix(stem), "_") {
		joiner = "_"
	}
	for n := 2; stem == note.Stem() || taken[strings.ToLower(stem)] || len(im.From.Find(stem)) > 0; n++ {
		stem = fmt.Sprint(note.Stem(), joiner, n)
	}
	taken[strings.ToLower(stem)] = true
	to := path.Join(path.Dir(note.Path), stem+".md")
	im.Say(fmt.Sprintf("%s comes as %s, since another note has its name.", note.Path, to))
	return to
}

// sourceOf returns an imported note's content with edits applied. If the stem changed, the name field is updated too.
func (im *importing) sourceOf(note *memory.File, edits []changeset.Edit) string {
	to := im.home[note]
	if to != note.Path && note.Name() != "" && len(im.Folder.Find(note.Name())) > 0 &&
		writing.HasSoundFrontmatter(note) {
		edits = append(edits, writing.SetField(note, "name",
			writing.SlugOf(strings.TrimSuffix(path.Base(to), ".md")))...)
	}
	if edits == nil {
		return note.Source()
	}
	slices.SortFunc(edits, func(a, b changeset.Edit) int { return a.Span.Start - b.Span.Start })
	return changeset.Splice(note, memory.Span{End: len(note.Text)}, edits)
}

// repoint rewrites an imported note's links so that each leads to the same note as before, or else becomes plain text.
func (im *importing) repoint(r *repointing, note *memory.File) {
	from := r.future.At(im.home[note])
	var unlinked []string
	for i, link := range note.Links {
		var now memory.Link
		if len(from.Links) == len(note.Links) {
			now = from.Links[i]
		}
		to := r.future.At(im.home[link.To])
		switch {
		case to != nil && strays(link, now, to):
			r.point(note, link, from, to)
		case to == nil && (link.Note() != nil || link.To == nil && now.Note() != nil):
			r.set(note, link.Span, note.Slice(outline.LabelOf(note, link)))
			unlinked = append(unlinked, link.Target)
		}
	}
	for _, link := range im.From.Citations(note) {
		to := r.future.At(im.home[link.To])
		namesakes := im.Folder.Find(link.Target)
		if len(namesakes) == 0 || namesakes[0].Path == im.home[link.To] ||
			len(note.LinksIn(note.Line(link.Start))) > 0 && r.made[note][link.TargetSpan] {
			continue
		}
		if to != nil && (strings.HasSuffix(link.Target, ".md") || isTypedStem(link)) {
			r.point(note, link, from, to)
		} else {
			im.Say(fmt.Sprintf("%s:%d mentions %s, which is the name of another note here.", from.Path,
				note.Position(link.Start).Line, link.Target))
		}
	}
	if unlinked != nil {
		im.Say(fmt.Sprintf("In %s, the links to notes left behind are plain text now: %s.", from.Path,
			strings.Join(slices.Compact(unlinked), ", ")))
	}
}
