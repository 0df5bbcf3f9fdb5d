package secrets

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// label is the kind of secret that a word such as "password" or "token" announces.
type label uint8

const (
	noLabel label = iota
	password
	// passphrase is a password that may have spaces in it.
	passphrase
	// pass is the ambiguous word "pass", which may also mean a compiler or rendering pass.
	pass
	key
)

func (l label) kind() string {
	if l == key {
		return "a key or token"
	}
	return "a password"
}

var labels = []struct {
	label
	words []string
}{
	{passphrase, []string{"passphrase", "pass phrase"}},
	{password, []string{
		"password", "passwd", "pwd", "passcode", "mot de passe", "mdp", "passwort", "kennwort", "senha",
		"palavra-passe",
		"contrasena", "wachtwoord", "parola", "sifre", "sifresi", "haslo", "heslo", "passord", "adgangskode",
		"salasana",
		"kata sandi", "lozinka",
	}},
	{pass, []string{"pass", "_pw", " pw", "*pw"}},
	{
		key, []string{
			"secret", "token", "bearer", "key", "auth", "authorization", "basic", "credential", "credentials",
			"secret_key_base", "_pat", "_sig", "jeton", "clave", "chave",
		},
	},
}

// harmless holds words such as "cache" and "public", after which "key" or "token" does not mean a secret.
var harmless = strings.Fields(`
	cache primary foreign sort partition idempotency public pub publishable site lookup object s3 row hash dedup
	dedupe unique index map routing project issue host gpg pgp ssh file component lock translation i18n content
	record entity shard correlation page next continuation cursor sync resume design query item node doc document
	build artifact config anon mon hot`)

// announces is a lookup table, indexed by a word's last three letters, of the words that may come before a secret.
var announces = func() (table [1 << 15]bool) {
	words := slices.Concat([]string{"BEGIN"}, commands)
	for _, label := range labels {
		words = append(words, label.words...)
	}
	for _, word := range words {
		table[ending(word, len(word))] = true
	}
	return table
}()

func ending(text string, end int) uint16 {
	return uint16(text[end-3]&31)<<10 | uint16(text[end-2]&31)<<5 | uint16(text[end-1]&31)
}

// labelEndingAt returns the label that ends at the offset end, which may be the end of a longer word.
func labelEndingAt(text string, end int) label {
	for _, entry := range labels {
		for _, word := range entry.words {
			start := end - len(word)
			if start < 0 || ending(text, end) != ending(word, len(word)) || !strings.EqualFold(text[start:end], word) {
				continue
			}
			// "bypass" and "compass" are not labels, but "dbPass" and "PGPASS" are.
			inWord := start > 0 && isLetter(text[start-1]) && isLower(text[start])
			if entry.label == pass && inWord ||
				entry.label == key && slices.Contains(harmless, wordBefore(text, start)) {
				return noLabel
			}
			return entry.label
		}
	}
	return noLabel
}

// wordBefore returns, in lower case, the "cache" of "cache key", "CACHE_KEY" or "myCacheKey".
func wordBefore(text string, offset int) string {
	const longest = 16
	before := strings.TrimRight(text[max(0, offset-longest):offset], " _-.")
	start := len(before)
	for start > 0 && (isLetter(before[start-1]) || isDigit(before[start-1])) {
		start--
		if isUpper(before[start]) && start > 0 && isLower(before[start-1]) {
			break
		}
	}
	return strings.ToLower(before[start:])
}

// foreignLabels are the labels with non-ASCII letters. Some omit their first letter, so that they match in either case.
var foreignLabels = []struct {
	word string
	label
}{
	{"密码", password}, {"密碼", password}, {"口令", password}, {"パスワード", password}, {"비밀번호", password}, {"ароль", password},
	{"ontraseña", password}, {"şifre", password}, {"Şifre", password}, {"şifresi", password}, {"Şifresi", password},
	{"arolası", password}, {"비번", password}, {"암호", password}, {"패스워드", password}, {"暗証番号", password},
	{"asło", password}, {"ösenord", password}, {"elszó", password}, {"ật khẩu", password}, {"รหัสผ่าน", password},
	{"كلمة المرور", password}, {"סיסמה", password}, {"पासवर्ड", password}, {"ωδικός πρόσβασης", password},
	{"API 키", key}, {"시크릿", key}, {"秘钥", key}, {"シークレット", key}, {"nahtarı", key},
	{"密钥", key}, {"金鑰", key}, {"令牌", key}, {"トークン", key}, {"APIキー", key}, {"토큰", key}, {"окен", key}, {"люч", key},
	{"lé API", key}, {"lé d'API", key}, {"chlüssel", key},
}

// foreignByByte groups the foreign labels by their first byte that is not ASCII.
var foreignByByte = func() (table [256][]int) {
	for i, foreign := range foreignLabels {
		first := foreign.word[strings.IndexFunc(foreign.word, isNotASCII)]
		table[first] = append(table[first], i)
	}
	return table
}()

func isNotASCII(r rune) bool { return r >= utf8.RuneSelf }

// afterForeignLabel adds the secrets announced by a foreign label whose first non-ASCII byte is at offset.
func afterForeignLabel(found []Secret, text string, offset int) []Secret {
	for _, i := range foreignByByte[text[offset]] {
		foreign := foreignLabels[i]
		start := offset - strings.IndexByte(foreign.word, text[offset])
		if start >= 0 && strings.HasPrefix(text[start:], foreign.word) {
			found = foreign.appendValues(found, text, start+len(foreign.word))
		}
	}
	return found
}
