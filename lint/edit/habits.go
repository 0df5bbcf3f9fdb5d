package edit

import (
	"slices"
	"strings"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/words"
	"mnemolint/lint/memory"
)

// habits is how a folder's owner writes.
type habits struct {
	phrases
	linkForm  memory.LinkForm
	linkLabel labelKind
	// linksByName is set if wikilinks give a note's name where that is not its stem.
	linksByName bool
	// separator joins the words of a file's name.
	separator string
	// nested is set if the type stands under metadata.
	nested bool
	// namesHubsAsIndexes is set if hubs are called MEMORY-something.
	namesHubsAsIndexes bool
}

// phrases are the few words that the editor must write itself.
type phrases struct{ related, other, notes string }

var phrasebook = map[string]phrases{
	"en": {"Related:", "Other", "notes"}, "fr": {"Voir aussi :", "Autres", "notes"}, "de": {"Siehe auch:", "Sonstiges", "Notizen"},
	"es": {"Relacionado:", "Otros", "notas"}, "pt": {"Relacionado:", "Outros", "notas"}, "it": {"Vedi anche:", "Altro", "note"},
	"nl": {"Zie ook:", "Overig", "notities"}, "tr": {"İlgili:", "Diğer", "not"}, "ru": {"См. также:", "Прочее", "шт."},
	"zh": {"相关：", "其他", "条"}, "ja": {"関連：", "その他", "件"}, "ko": {"관련:", "기타", "개"},
}

func habitsOf(folder *memory.Folder) *habits {
	const sampledNotes, sampledBytes = 200, 300
	var sample strings.Builder
	var tally habitTally
	h := &habits{}
	for i, note := range folder.Notes {
		if note.Kind == memory.Hub {
			h.namesHubsAsIndexes = h.namesHubsAsIndexes || strings.HasPrefix(note.Stem(), "MEMORY")
		} else if i%(1+len(folder.Notes)/sampledNotes) == 0 {
			body := note.Text[note.Frontmatter.End:]
			sample.WriteString(body[:min(len(body), sampledBytes)] + "\n")
			tally.add(note)
		}
	}
	h.phrases = phrasebook[words.Language(sample.String())]
	if label, uses := commonest(tally.relatedLabels); uses > 0 {
		h.related = label
	}
	h.linkForm, h.separator = memory.Wikilink, "-"
	if tally.markdown > tally.wiki {
		h.linkForm = memory.MarkdownLink
	}
	if tally.underscores > tally.hyphens {
		h.separator = "_"
	}
	h.linkLabel = labelKind(slices.Index(tally.labels[:], slices.Max(tally.labels[:])))
	h.linksByName, h.nested = h.linkForm == memory.Wikilink && tally.byName > tally.byStem, tally.nested > tally.flat
	return h
}

type habitTally struct {
	wiki, markdown, byName, byStem, underscores, hyphens, nested, flat int
	labels                                                             [stemLabel + 1]int
	relatedLabels                                                      map[string]int
}

func (t *habitTally) add(note *memory.File) {
	subject := memory.WithoutTypePrefix(note.Stem())
	t.underscores += count(strings.Contains(subject, "_"))
	t.hyphens += count(strings.Contains(subject, "-"))
	t.nested += count(hasField(note, "metadata.type"))
	t.flat += count(hasField(note, "type"))
	for _, link := range note.Links {
		switch {
		case link.Note() == nil:
		case link.Form == memory.MarkdownLink:
			t.markdown++
			t.labels[labelKindOf(note, link)]++
		default:
			t.wiki++
			t.byName += count(link.Target == link.To.Name() && link.Target != link.To.Stem())
			t.byStem += count(link.Target == link.To.Stem() && link.Target != link.To.Name())
		}
	}
	for _, list := range note.RelatedLists() {
		if label := relatedLabel(note, list); label != "" && isPlainLabel(label) && slices.ContainsFunc(note.LinksIn(list), isToNote) {
			if t.relatedLabels == nil {
				t.relatedLabels = map[string]int{}
			}
			t.relatedLabels[label]++
		}
	}
}

// isPlainLabel tells "Related notes:", which suits any note, from "Related invariant:".
func isPlainLabel(label string) bool {
	_, rest := cues.Leading(label)
	rest = words.Fold(strings.TrimFunc(rest, words.IsSeparator))
	return rest == "" || slices.ContainsFunc([]string{"note", "memor", "메모", "记忆", "記憶"}, func(noun string) bool { return strings.HasPrefix(rest, words.Fold(noun)) })
}

func hasField(note *memory.File, key string) bool {
	_, found := note.Frontmatter.Field(key)
	return found
}

func isToNote(link memory.Link) bool { return link.Note() != nil || link.Missing }
