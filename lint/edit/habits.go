package edit

import (
	"strings"

	"mnemolint/lint/internal/words"
	"mnemolint/lint/memory"
)

// habits is how a folder's owner writes.
type habits struct {
	phrases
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
	const sampledNotes, sampledBytes = 40, 1000
	var sample strings.Builder
	for i := 0; i < len(folder.Notes); i += 1 + len(folder.Notes)/sampledNotes {
		body := folder.Notes[i].Text[folder.Notes[i].Frontmatter.End:]
		sample.WriteString(body[:min(len(body), sampledBytes)] + "\n")
	}
	return &habits{phrases: phrasebook[words.Language(sample.String())]}
}
