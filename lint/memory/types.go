package memory

import (
	"slices"
	"strings"

	"mnemolint/lint/wording"
)

// WithoutTypePrefix returns the "no_mocks" of "feedback_no_mocks".
func WithoutTypePrefix(name string) string {
	_, rest := cutTypePrefix(name)
	return rest
}

// cutTypePrefix splits "feedback_no_mocks" into "feedback" and "no_mocks".
func cutTypePrefix(stem string) (noteType, rest string) {
	i := strings.IndexAny(stem, "_-")
	if i > 0 && i+1 < len(stem) {
		for _, known := range Types() {
			if strings.EqualFold(stem[:i], known) {
				return known, stem[i+1:]
			}
		}
	}
	return "", stem
}

var translatedTypes = map[string]string{
	"user": "utilisateur utilisatrice usuario usuário utente benutzer nutzer gebruiker kullanıcı пользователь " +
		"用户 用戶 使用者 ユーザー 사용자",
	"feedback": "retour rétroaction retroalimentación rückmeldung отзыв 反馈 反饋 回饋 フィードバック 피드백",
	"project":  "projet proyecto projeto progetto projekt proje проект 项目 項目 專案 プロジェクト 프로젝트",
	"reference": "référence referencia referência riferimento referenz referentie referans справка 参考 參考 参照 リファレンス " +
		"참조 참고",
}

// MeantType returns the valid type that value was clearly meant to be, or "". It allows for letter case, a plural, a
// one-letter typo and a translation.
func MeantType(value string, types []string) string {
	word := strings.ToLower(strings.TrimSpace(nfc(value)))
	for _, resembles := range []func(noteType string) bool{
		func(noteType string) bool { return strings.EqualFold(word, noteType) },
		func(noteType string) bool { return wording.IsSlip(word, noteType) },
		func(noteType string) bool {
			words := strings.Fields(translatedTypes[noteType])
			return slices.Contains(words, word) || slices.Contains(words, strings.TrimSuffix(word, "s"))
		},
	} {
		found := slices.DeleteFunc(slices.Clone(types), func(t string) bool { return !resembles(t) })
		if len(found) == 1 {
			return found[0]
		}
	}
	return ""
}

// TypeFromName returns the type that a note's file name implies, or "". A prefix with a hyphen, as in user-service.md,
// counts only if the folder's typed notes are named that way.
func (f *Folder) TypeFromName(note *File) string {
	noteType := note.TypeFromName()
	if noteType == "" || note.Stem()[len(noteType)] == '-' && !f.hyphenGivesType() {
		return ""
	}
	return noteType
}

func (f *Folder) namesTypesWithHyphen() bool {
	typed, namedSo := 0, 0
	for _, note := range f.Notes {
		if note.Type() != "" {
			typed++
		}
		if strings.HasPrefix(note.Stem(), note.Type()+"-") && note.Type() != "" {
			namedSo++
		}
	}
	return 2*namedSo > typed
}
