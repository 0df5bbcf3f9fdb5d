package secrets

import "strings"

const (
	password = "a password"
	apiKey   = "a key or token"
)

var labels = []struct {
	kind  string
	words []string
}{
	{password, []string{"password", "passwd", "pwd", "passphrase", "_pass", "mot de passe", "mdp", "passwort", "kennwort", "senha", "wachtwoord"}},
	{apiKey, []string{"secret", "token", "bearer", "apikey", "api_key", "api-key", "api key", "access_key", "access key", "secret_key", "secret key", "secretkey"}},
}

// announces is set for the last three letters of each word that may come before a secret.
var announces = func() (table [1 << 15]bool) {
	table[ending("BEGIN", len("BEGIN"))] = true
	for _, label := range labels {
		for _, word := range label.words {
			table[ending(word, len(word))] = true
		}
	}
	return table
}()

func ending(text string, end int) uint16 {
	return uint16(text[end-3]&31)<<10 | uint16(text[end-2]&31)<<5 | uint16(text[end-1]&31)
}

// labelledValue returns the value that the word ending at end is the label of.
func labelledValue(text string, end int) (Secret, bool) {
	for _, label := range labels {
		for _, word := range label.words {
			if end >= len(word) && strings.EqualFold(text[end-len(word):end], word) {
				return valueAfter(text, end, label.kind)
			}
		}
	}
	return Secret{}, false
}

// foreignLabels are the words for "password" that are not plain ASCII, without
// a first letter that may be a capital.
var foreignLabels = []string{"密码", "密碼", "パスワード", "비밀번호", "ароль", "ontraseña", "şifre", "Şifre"}

func afterForeignLabels(text string) []Secret {
	var found []Secret
	for _, label := range foreignLabels {
		// A search for one byte that English text lacks is far quicker than one for the word.
		if rare := strings.IndexFunc(label, endsValue); strings.IndexByte(text, label[rare]) < 0 {
			continue
		}
		for offset := 0; ; {
			i := strings.Index(text[offset:], label)
			if i < 0 {
				break
			}
			offset += i + len(label)
			if secret, ok := valueAfter(text, offset, password); ok {
				found = append(found, secret)
			}
		}
	}
	return found
}

var assignments = []string{":=", "=>", ":", "=", "：", "is ", "est ", "ist ", "es ", "é ", "是", "为", "は", "는"}

// valueAfter reads the value that follows a label: `: value`, `="value"`, " is `value`".
func valueAfter(text string, offset int, kind string) (Secret, bool) {
	const longestValue = 512
	window := text[offset:min(len(text), offset+longestValue)]
	rest := strings.TrimLeft(strings.TrimLeft(window, "*\"'`"), " \t\u00a0")
	assigned := false
	for _, assignment := range assignments {
		if rest, assigned = strings.CutPrefix(rest, assignment); assigned {
			break
		}
	}
	if !assigned && !strings.HasPrefix(window, " ") {
		return Secret{}, false
	}
	rest = strings.TrimLeft(rest, " \t\u00a0*")
	value := strings.TrimLeft(rest, "\"'`")
	quoted := len(value) < len(rest)
	start := offset + len(window) - len(value)
	if end := strings.IndexFunc(value, endsValue); end >= 0 {
		value = value[:end]
	}
	if !quoted {
		value = trimSentence(value)
	}
	// With only a space after the label, the value must speak for itself.
	believable := isRandom(value, 16) || kind == password && isPassword(value) && (assigned || isRandom(value, 10))
	if !believable || isReference(value) || isHash(value) {
		return Secret{}, false
	}
	return Secret{start, start + len(value), kind}, true
}

func endsValue(r rune) bool { return r <= ' ' || r > '~' || r == '"' || r == '\'' || r == '`' }

// trimSentence drops what follows a bare value: punctuation, or the next parameter of a URL or connection string.
func trimSentence(value string) string {
	if i := strings.IndexAny(value, "&;"); i > 0 && strings.Contains(value[i:], "=") {
		value = value[:i]
	}
	return strings.TrimRight(value, ".,;:)]}*|")
}

// urlPassword reads user:password@host at offset.
func urlPassword(text string, offset int) (Secret, bool) {
	const longestAuthority = 512
	authority := text[offset:min(len(text), offset+longestAuthority)]
	if end := strings.IndexFunc(authority, func(r rune) bool { return endsValue(r) || r == '/' }); end >= 0 {
		authority = authority[:end]
	}
	at := strings.LastIndexByte(authority, '@')
	user, value, found := strings.Cut(authority[:max(at, 0)], ":")
	if !found || len(value) < 6 || value == user || isReference(value) || isName(value) && !strings.ContainsAny(value, "0123456789") {
		return Secret{}, false
	}
	return Secret{offset + len(user) + 1, offset + at, "a password in a URL"}, true
}
