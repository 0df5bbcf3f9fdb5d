package steps

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/gosimple/unidecode"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
)

// checkName refuses a name that Claude Code would rewrite when it next saves the note.
func checkName(stem string) error {
	if writing.SlugOf(stem) != strings.ReplaceAll(stem, "_", "-") || stem == "" {
		return fmt.Errorf("the name %q is not lower-case ASCII words with hyphens, so Claude Code would change it; try %q", stem, writing.SlugOf(unidecode.Unidecode(stem)))
	}
	return nil
}

func (d *Draft) namePart(note *memory.File, p part, given string, names *writing.Namer) (name, file string, err error) {
	stem := strings.TrimSuffix(given, ".md")
	name = writing.SlugOf(stem)
	if given == "" {
		name, stem = draftName(d.Writer, note, p, names)
	} else if err := checkName(stem); err != nil {
		return "", "", err
	} else if taken := slices.Concat(d.Folder.Find(stem), d.Folder.Find(name)); len(taken) > 0 {
		return "", "", fmt.Errorf("the name %s is taken by %s", stem, taken[0].Path)
	}
	names.Take(name)
	file = path.Join(path.Dir(note.Path), stem+".md")
	if d.Changes.Creates(file) {
		return "", "", fmt.Errorf("the name %s is given twice", stem)
	}
	return name, file, d.checkFree(file, note)
}

func draftName(w *writing.Writer, note *memory.File, p part, names *writing.Namer) (name, stem string) {
	name = names.Name(partWords(note, p), writing.Keywords(p.Opening+" "+memory.WithoutTypePrefix(note.Stem()), 8))
	return name, w.StemLike(note, name)
}

// partWords names a part by its lead. A short one, such as "Testing", needs the parent's subject to be understood.
func partWords(note *memory.File, p part) []string {
	const usual = 5
	lead, _, _ := strings.Cut(p.Lead, " (")
	own := writing.Keywords(lead, usual)
	if len(own) == 0 {
		own = writing.Keywords(p.Lead, usual)
	}
	if cue, rest := cues.Leading(lead); len(own) == 0 || cue.Has(cues.Support|cues.Why|cues.How|cues.Adds) && len(writing.Keywords(rest, 1)) == 0 {
		own = writing.Keywords(p.Opening, usual)
	}
	if len(own) > 2 {
		return own
	}
	subject := slices.DeleteFunc(writing.Keywords(memory.WithoutTypePrefix(note.Stem()), usual), func(word string) bool {
		return slices.Contains(own, word) || len(own) > 1 && cues.In(word, cues.Container)
	})
	return append(subject[:min(len(subject), 2)], own...)
}

// DraftSplit words a split at those of some places, the strongest first, that make sound cuts. It has no parts if none does.
func DraftSplit(w *writing.Writer, note *memory.File, places []memory.Span, names *writing.Namer) plan.Split {
	const mostParts = 5
	step := plan.Split{Note: note.Path}
	var cuts []Cut
	end := 0
	for _, place := range places {
		line := note.Line(place.Start)
		if len(cuts)+1 == mostParts || strings.ContainsFunc(note.Text[line.Start:place.Start], unicode.IsLetter) {
			continue
		}
		if settled, last, err := settleCuts(note, append(slices.Clone(cuts), Cut{Offset: line.Start})); err == nil {
			cuts, end = settled, last
		}
	}
	for i, cut := range cuts {
		p := partAt(note, cuts, i, end)
		_, stem := draftName(w, note, p, names)
		step.Parts = append(step.Parts, plan.Part{At: PlaceOf(note, cut.Offset), Name: stem, Description: p.Description()})
	}
	return step
}
