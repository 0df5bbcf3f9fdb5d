package steps

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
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
		return fmt.Errorf(
			"the name %q is not lower-case ASCII words with hyphens, so Claude Code would change it; try %q", stem,
			writing.SlugOf(unidecode.Unidecode(stem)),
		)
	}
	return nil
}

func (builder *Builder) namePart(
	note *memory.File, p part, given string, names *writing.Namer,
) (name, file string, err error) {
	stem := strings.TrimSuffix(given, ".md")
	name = writing.SlugOf(stem)
	if given == "" {
		name, stem = draftName(builder.Writer, note, p, names)
	} else if err := checkName(stem); err != nil {
		return "", "", err
	} else if taken := slices.Concat(builder.Folder.Find(stem), builder.Folder.Find(name)); len(taken) > 0 {
		return "", "", fmt.Errorf("the name %s is taken by %s", stem, taken[0].Path)
	}
	names.Take(name)
	file = path.Join(path.Dir(note.Path), stem+".md")
	if builder.Pending.Creates(file) {
		return "", "", fmt.Errorf("the name %s is given twice", stem)
	}
	return name, file, builder.checkFree(file, note)
}

func draftName(w *writing.Writer, note *memory.File, p part, names *writing.Namer) (name, stem string) {
	name = names.Name(partWords(note, p), nil)
	return name, w.StemLike(note, name)
}

// partWords returns the words for a part's name: the parent's subject and the part's heading. If the heading is too
// long, it uses the word "part" and does not truncate it.
func partWords(note *memory.File, p part) []string {
	const mostOwn, mostInAll = 5, 7
	heading := cmp.Or(p.Lead, p.Opening)
	own := writing.Keywords(heading, mostOwn+1)
	for _, end := range headingBreak.FindAllStringIndex(heading, -1) {
		first := writing.Keywords(heading[:end[0]], mostOwn+1)
		if len(first) > 0 && len(own) > mostOwn || len(first) > 1 {
			own = first
			break
		}
	}
	if len(own) == 0 || len(own) > mostOwn {
		own = []string{"part"}
	}
	subject := slices.DeleteFunc(writing.Keywords(memory.WithoutTypePrefix(note.Stem()), mostInAll),
		func(word string) bool {
			return slices.Contains(own, word) || own[0] != "part" && cues.In(word, cues.Container|cues.Mixed)
		})
	return append(subject[:min(len(subject), mostInAll-len(own))], own...)
}

// headingBreak matches where a heading's main words end and a remark begins.
var headingBreak = regexp.MustCompile(`\s*[(（]|\s[—–-]\s|[:.;]\s|[：。]`)

// DraftSplit builds a proposed split from the valid cuts among places, which are ordered strongest first. It has no
// parts if no cut is valid.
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
		settled, last, err := settleCuts(note, append(slices.Clone(cuts), Cut{Offset: line.Start}))
		if err == nil {
			cuts, end = settled, last
		}
	}
	for i, cut := range cuts {
		p := partAt(note, cuts, i, end)
		_, stem := draftName(w, note, p, names)
		step.Parts = append(step.Parts, plan.Part{
			At: PlaceOf(note, cut.Offset), Name: stem, Description: p.Description(),
		})
	}
	return step
}
