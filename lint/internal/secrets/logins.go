package secrets

import (
	"regexp"
	"strings"
)

var (
	emailAddress = regexp.MustCompile(`^[\w.+-]+@[\w-]+(\.[\w-]+)*$`)
	// loginLabel matches the words that introduce an account, in the languages of the password labels.
	loginLabel = regexp.MustCompile(`(?i)\b(log ?in|sign ?in|cred(ential)?s?|user(name)?|admin|account|identifiants?|` +
		`compte|zugang|benutzer|usuario|cuenta|conta|hesa[pb])\b|usuário|giriş|kullanıcı|логин|账号|帳號|账户|계정|로그인|ログイン`)
)

// afterLogins finds the passwords that are written as "login / password".
func afterLogins(text string) []Secret {
	var found []Secret
	for offset := 0; ; {
		i := strings.IndexByte(text[offset:], '/')
		if i < 0 {
			return found
		}
		slash := offset + i
		offset = slash + 1
		secret, ok := afterLogin(text, slash)
		if ok {
			found = append(found, secret)
		}
	}
}

// afterLogin reads the password after a slash, if an email address or a labelled user name stands before it.
func afterLogin(text string, slash int) (Secret, bool) {
	const reach = 80
	before := text[max(0, slash-reach):slash]
	isSpaced := strings.HasSuffix(before, " ") || strings.HasSuffix(before, "`")
	if !isSpaced && !strings.Contains(before, "@") {
		return Secret{}, false
	}
	secret, ok := password.valueAt(text, slash+1, true)
	if !ok {
		return Secret{}, false
	}
	value := text[secret.Start:secret.End]
	line := strings.TrimRight(before[strings.LastIndexByte(before, '\n')+1:], " `*\"'")
	login := line[strings.LastIndexAny(line, " `*\"'(:")+1:]
	switch {
	case isHash(value) || emailAddress.MatchString(value) && strings.Contains(value, "."):
		return Secret{}, false
	case emailAddress.MatchString(login) && strings.Contains(login, "."):
		isExample := strings.Contains(login, "@example.")
		return secret, !isExample && (isSpaced && isPassword(value) || hasDigitAndSymbol(value))
	}
	isUserName := login != "" && isName(login) && !strings.ContainsAny(login, "/.")
	return secret, isSpaced && isUserName && isClearPassword(value) && loginLabel.MatchString(line)
}
