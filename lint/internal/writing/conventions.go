package writing

import (
	"slices"
	"strings"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/tally"
	"mnemolint/lint/internal/words"
	"mnemolint/lint/memory"
)

// Conventions describes a folder's existing style, such as its link form and file names.
type Conventions struct {
	phrases
	linkForm  memory.LinkForm
	linkLabel labelKind
	// linksByName is set if wikilinks give a note's name where that is not its stem.
	linksByName bool
	// Separator joins the words of a file's name.
	Separator string
	// IsLatin is set if the notes are in Latin script, so that an ASCII name is readable to their owner.
	IsLatin bool
	// nested is set if the type stands under metadata.
	nested bool
	// NamesHubsAsIndexes is set if hubs are called MEMORY-something.
	NamesHubsAsIndexes bool
}

// phrases holds the few fixed words that mnemolint writes into notes, in one language.
type phrases struct{ Related, Other, Notes, OpenFor, ReplacedBy string }

var phrasebook = map[string]phrases{
	"en": {"Related:", "Other", "notes", "Open for", "Replaced by"},
	"fr": {"Voir aussi :", "Autres", "notes", "À ouvrir pour :", "Remplacé par"},
	"de": {"Siehe auch:", "Sonstiges", "Notizen", "Öffnen bei:", "Ersetzt durch"},
	"es": {"Relacionado:", "Otros", "notas", "Abrir para:", "Reemplazado por"},
	"pt": {"Relacionado:", "Outros", "notas", "Abrir para:", "Substituído por"},
	"it": {"Vedi anche:", "Altro", "note", "Da aprire per:", "Sostituito da"},
	"nl": {"Zie ook:", "Overig", "notities", "Openen voor:", "Vervangen door"},
	"tr": {"İlgili:", "Diğer", "not", "Şunlar için aç:", "Yerine geçen:"},
	"ru": {"См. также:", "Прочее", "шт.", "Открыть по темам:", "Заменено на"},
	"zh": {"相关：", "其他", "条", "涉及以下内容时打开：", "已被取代，见"},
	"ja": {"関連：", "その他", "件", "次の話題で開く：", "後継："},
	"ko": {"관련:", "기타", "개", "다음 주제일 때 열기:", "대체 문서:"},
}

func conventionsOf(folder *memory.Folder) *Conventions {
	const sampledNotes, sampledBytes = 200, 300
	var sample strings.Builder
	var used usage
	h := &Conventions{}
	for i, note := range folder.Notes {
		if note.Kind == memory.Hub {
			h.NamesHubsAsIndexes = h.NamesHubsAsIndexes || strings.HasPrefix(note.Stem(), "MEMORY")
		} else if i%(1+len(folder.Notes)/sampledNotes) == 0 {
			body := note.Text[note.Frontmatter.End:]
			sample.WriteString(body[:min(len(body), sampledBytes)] + "\n")
			used.add(note)
		}
	}
	language := words.Language(sample.String())
	h.phrases = phrasebook[language]
	h.IsLatin = !slices.Contains([]string{"ru", "zh", "ja", "ko"}, language)
	label, uses := tally.Commonest(used.relatedLabels)
	if uses > 0 {
		h.Related = label
	}
	h.linkForm, h.Separator = memory.Wikilink, "-"
	if used.markdown > used.wiki {
		h.linkForm = memory.MarkdownLink
	}
	if used.underscores > used.hyphens {
		h.Separator = "_"
	}
	h.linkLabel = labelKind(slices.Index(used.labels[:], slices.Max(used.labels[:])))
	h.linksByName = h.linkForm == memory.Wikilink && used.byName > used.byStem
	h.nested = used.nested > used.flat
	return h
}

type usage struct {
	wiki, markdown, byName, byStem, underscores, hyphens, nested, flat int
	labels                                                             [stemLabel + 1]int
	relatedLabels                                                      map[string]int
}

func (t *usage) add(note *memory.File) {
	subject := memory.WithoutTypePrefix(note.Stem())
	t.underscores += tally.OneIf(strings.Contains(subject, "_"))
	t.hyphens += tally.OneIf(strings.Contains(subject, "-"))
	t.nested += tally.OneIf(hasField(note, "metadata.type"))
	t.flat += tally.OneIf(hasField(note, "type"))
	for _, link := range note.Links {
		switch {
		case link.Note() == nil:
		case link.Form == memory.MarkdownLink:
			t.markdown++
			t.labels[labelKindOf(note, link)]++
		default:
			t.wiki++
			t.byName += tally.OneIf(link.Target == link.To.Name() && link.Target != link.To.Stem())
			t.byStem += tally.OneIf(link.Target == link.To.Stem() && link.Target != link.To.Name())
		}
	}
	for _, list := range note.RelatedLists() {
		label := outline.RelatedLabel(note, list)
		if label != "" && isPlainLabel(label) && slices.ContainsFunc(note.LinksIn(list), outline.IsToNote) {
			if t.relatedLabels == nil {
				t.relatedLabels = map[string]int{}
			}
			t.relatedLabels[label]++
		}
	}
}

// isPlainLabel reports whether a label suits any link, as "Related notes:" does and "Related invariant:" does not.
func isPlainLabel(label string) bool {
	_, rest := cues.Leading(label)
	rest = words.Fold(strings.TrimFunc(rest, words.IsSeparator))
	return rest == "" || slices.ContainsFunc([]string{"note", "memor", "메모", "记忆", "記憶"}, func(noun string) bool {
		return strings.HasPrefix(rest, words.Fold(noun))
	})
}

func hasField(note *memory.File, key string) bool {
	_, found := note.Frontmatter.Field(key)
	return found
}
