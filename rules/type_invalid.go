package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"

	"mnemolint/lint"
	"mnemolint/lint/memory"
)

var typeInvalid = lint.Rule{Name: "type-invalid", Severity: lint.Error, Check: func(pass *lint.Pass) {
	types := pass.Types()
	pass.Each(pass.Folder.Notes, func(note *memory.File) {
		fields := slices.DeleteFunc(typeFields(note), func(field memory.Field) bool { return !hasValue(field) })
		valid := 0
		for _, field := range fields {
			if slices.Contains(types, field.Value) {
				valid++
			} else {
				pass.Report(invalidType(note, field, types))
			}
		}
		if valid == 2 && fields[0].Value != fields[1].Value {
			pass.Report(lint.Finding{
				File: note, Span: fields[1].ValueSpan, Subject: "two types",
				Message: fmt.Sprintf("two types disagree: type is %q, metadata.type is %q", fields[0].Value, fields[1].Value),
				Help:    "Keep one of them.",
				Related: []lint.Related{{File: note, Offset: fields[0].ValueSpan.Start, Message: "the other type"}},
			})
		}
	})
}}

func invalidType(note *memory.File, field memory.Field, types []string) lint.Finding {
	finding := lint.Finding{File: note, Span: field.ValueSpan, Subject: field.Value, Message: "invalid type " + quote(field.Value)}
	choices := enumerate(types, "or")
	meant := meantType(field.Value, types)
	switch {
	case field.Nested:
		finding.Message = "type is a list or a mapping, not one word"
		finding.Help = "Use one of " + choices + "."
	case meant != "":
		finding.Help = fmt.Sprintf("Write %q.", meant)
		// The value alone is replaced, so that its quotes stay.
		if at := strings.Index(note.Slice(field.ValueSpan), field.Value); at >= 0 {
			start := field.ValueSpan.Start + at
			finding.Fix = fixWith(lint.Edit{Span: memory.Span{Start: start, End: start + len(field.Value)}, Text: meant})
		}
	default:
		finding.Help = fmt.Sprintf("Use %s; the nearest is %q. To allow a type of your own, list it under extra-types in .mnemolint.yaml.",
			choices, nearestType(note, field.Value, types))
	}
	return finding
}

var translatedTypes = map[string]string{
	"user":      "utilisateur utilisatrice usuario usuário utente benutzer nutzer gebruiker kullanıcı пользователь 用户 用戶 使用者 ユーザー 사용자",
	"feedback":  "retour rétroaction retroalimentación rückmeldung отзыв 反馈 反饋 回饋 フィードバック 피드백",
	"project":   "projet proyecto projeto progetto projekt proje проект 项目 項目 專案 プロジェクト 프로젝트",
	"reference": "référence referencia referência riferimento referenz referentie referans справка 参考 參考 参照 リファレンス 참조 참고",
}

// meantType returns the one type that value can only have been meant as, or "".
func meantType(value string, types []string) string {
	word := strings.ToLower(strings.TrimSpace(norm.NFC.String(value)))
	for _, resembles := range []func(noteType string) bool{
		func(noteType string) bool { return strings.EqualFold(word, noteType) },
		func(noteType string) bool { return isOneSlipFrom(word, noteType) },
		func(noteType string) bool {
			words := strings.Fields(translatedTypes[noteType])
			return slices.Contains(words, word) || slices.Contains(words, strings.TrimSuffix(word, "s"))
		},
	} {
		if found := slices.DeleteFunc(slices.Clone(types), func(t string) bool { return !resembles(t) }); len(found) == 1 {
			return found[0]
		}
	}
	return ""
}

// isOneSlipFrom allows one letter added, dropped or changed, or two swapped. The
// first letter must be right, since "preference" is no slip for "reference".
func isOneSlipFrom(word, target string) bool {
	if word == "" || word[0] != target[0] || len(word) > len(target)+4 {
		return false
	}
	for i := 1; i+1 < len(target); i++ {
		if word == target[:i]+target[i+1:i+2]+target[i:i+1]+target[i+2:] {
			return true
		}
	}
	return levenshtein.ComputeDistance(word, target) <= 1
}

// kindredTypes lists, for each type, the words that people use for the same kind of note.
var kindredTypes = map[string]string{
	"user":      "profile person personal identity",
	"feedback":  "preference rule lesson learning convention correction guideline pattern gotcha workflow",
	"project":   "decision status plan architecture context fact bug incident task todo progress session log",
	"reference": "link resource doc documentation pointer guide howto runbook",
}

func nearestType(note *memory.File, value string, types []string) string {
	word := strings.TrimSuffix(strings.ToLower(value), "s")
	for _, noteType := range memory.Types() {
		kindred := strings.Fields(kindredTypes[noteType])
		if slices.Contains(kindred, word) || slices.Contains(kindred, word+"s") || strings.HasPrefix(word, noteType) {
			return noteType
		}
	}
	if fromName := note.TypeFromName(); fromName != "" {
		return fromName
	}
	nearest, _ := lint.Nearest(value, types)
	return nearest
}
