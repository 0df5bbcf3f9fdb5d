package secrets

import (
	"regexp"
	"strings"
)

var (
	tokenPlaceholders = []string{"xxxxx", "example", "placeholder", "redacted", "your_", "your-", "dummy", "changeme"}
	valuePlaceholders = append([]string{
		"xxx", "***", "...", "your", "passw", "secret", "token", "sample", "fake", "test", "change", "replace",
	}, tokenPlaceholders...)
)

func isPlaceholder(value string, signs []string) bool {
	value = strings.ToLower(value)
	for _, sign := range signs {
		if strings.Contains(value, sign) {
			return true
		}
	}
	return false
}

// isReference reports whether a value only stands for a secret: a variable, a
// call, a pattern, a path or a placeholder.
func isReference(value string) bool {
	isPath := strings.Contains(value, "://") || strings.Contains(value, "/") && isName(value)
	isFormat := value[0] == '%' && (len(value) < 3 || !isDigit(value[1]))
	isCode := strings.ContainsAny(value[:1], "$/~.-^") || strings.ContainsAny(value, `<>{}[]()\|`) || isFormat
	return isCode || isPath || isPlaceholder(value, valuePlaceholders) || algorithm.MatchString(value)
}

// algorithm matches the name of a hash or cipher. After "password", such a name says how it is
// stored, and is not the password.
var algorithm = regexp.MustCompile(`^(?i)((pbkdf|pbe|hkdf|hmac|sha|md|blake|` +
	`argon|[bs]crypt|yescrypt|aes|des|rsa|ecdsa|ed|x?chacha|poly|gcm|cbc|with|and)` +
	`(1|2|3|5|20|128|192|224|256|384|512|1305|2048|4096|25519|2id|2[bdis])?[-_/+]?)+$`)

// isName reports whether a value is made of words and numbers, as DB_PASS_2, aes-256-gcm and vault.prodKey are.
func isName(value string) bool {
	for part := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune("-_./:=@", r) }) {
		if digitRuns(part) > 1 || classChanges(part) > 1+len(part)/3 {
			return false
		}
	}
	return true
}

// isPassword reports whether a value looks like a password that a person chose, such as a
// capitalised word with a year and a symbol.
func isPassword(value string) bool {
	const shortest = 8
	if len(value) < shortest || !strings.ContainsFunc(value, func(r rune) bool { return isLetter(byte(r)) }) {
		return false
	}
	if digitRuns(value) == 0 {
		return isRandom(value, 12)
	}
	if strings.ContainsAny(value, "-_./:=") && isName(value) {
		return false
	}
	// Values such as "12+chars" and "8-64chars" describe a password rule, and are not passwords.
	rule := strings.TrimLeft(value, "0123456789+->=≥")
	isNotLowerCase := func(r rune) bool {
		return r < 'a' || r > 'z'
	}
	if !strings.ContainsFunc(rule, isNotLowerCase) && strings.ContainsAny(value, "+-") {
		return false
	}
	hasMixedCase := value != strings.ToLower(value) && value != strings.ToUpper(value)
	hasNumbers := digitRuns(value) > 1 || endsInNumber(value) || hasMixedCase && isDigit(value[len(value)-1])
	return strings.ContainsAny(value, "!@#$%^&*+?") || hasNumbers || !isName(value)
}

func endsInNumber(value string) bool {
	return len(strings.TrimRight(value, "0123456789")) <= len(value)-4
}

// isMadeOfWords reports whether most of a value is pronounceable words, as in ERC20UpgradeableV2.
func isMadeOfWords(value string) bool {
	spoken := 0
	for run := range strings.FieldsFuncSeq(value, func(r rune) bool { return r > 'z' || r < 'a' }) {
		vowels := len(run) - len(strings.Map(func(r rune) rune {
			if strings.ContainsRune("aeiouy", r) {
				return -1
			}
			return r
		}, run))
		if len(run) >= 4 && 4*vowels >= len(run) && strings.Trim(run, "abcdef") != "" {
			spoken += len(run) + 1
		}
	}
	return 2*spoken > len(value)
}

// isAddress reports whether a value is the public address of a contract or wallet, which is often labelled "token".
func isAddress(value string) bool { return strings.HasPrefix(value, "0x") && len(value) == 42 }

// IsOpaque reports whether a stretch of text without spaces holds something that
// could be a secret, though no label says so.
func IsOpaque(text string) bool {
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r > 'z' || !isWordByte[r] && r != '+' }) {
		if isHash(part) || isRandom(part, shortestToken) {
			return true
		}
	}
	return false
}

// isRandom reports whether a value looks machine-generated, and has at least the given length.
func isRandom(value string, shortest int) bool {
	return len(value) >= shortest && !isName(value) && !isMadeOfWords(value) && classChanges(value) >= len(value)/4
}

// isHash reports whether a value is a long hexadecimal string, a UUID, or a digest such as sha256:….
func isHash(value string) bool {
	name, digest, found := strings.Cut(value, ":")
	if found && len(name) <= len("sha512") {
		value = digest
	}
	const shortest = 32
	return len(value) >= shortest && strings.Trim(value, "0123456789abcdefABCDEF-") == ""
}

func digitRuns(value string) int {
	runs := 0
	for i := range len(value) {
		if isDigit(value[i]) && (i == 0 || !isDigit(value[i-1])) {
			runs++
		}
	}
	return runs
}

// classChanges counts the places where a digit meets a letter, or a capital
// follows a small letter or starts a word of one letter.
func classChanges(value string) int {
	changes := 0
	for i := 1; i < len(value); i++ {
		before := value[i-1]
		c := value[i]
		switch {
		case isDigit(before) && isLetter(c), isLetter(before) && isDigit(c):
			changes++
		case isLower(before) && isUpper(c):
			changes++
			if i+2 >= len(value) || !isLower(value[i+1]) || !isLower(value[i+2]) {
				changes++
			}
		}
	}
	return changes
}

func distinctBytes(value string) int {
	var seen [256]bool
	count := 0
	for i := range len(value) {
		if !seen[value[i]] {
			seen[value[i]] = true
			count++
		}
	}
	return count
}

// MayBeSecret reports whether a text is a single word shaped like a token or a password, though no label says so.
func MayBeSecret(text string) bool {
	if strings.Contains(text, " ") {
		return false
	}
	hasSymbol := strings.ContainsAny(text, "!#$%^&*?")
	isPlainValue := !isReference(text) && !strings.ContainsAny(text, "/=:")
	return isPlainValue && (isRandom(text, shortestToken) && !isHash(text) || hasSymbol && isPassword(text))
}

// isClearPassword is a stricter isPassword, which also rejects values that could be the name of something.
func isClearPassword(value string) bool {
	if !isPassword(value) || strings.ContainsAny(value, " :=,") {
		return false
	}
	isWordAndYear := endsInNumber(value) && isLetter(value[0]) && isLower(value[1]) &&
		!strings.ContainsAny(value, "-_./#")
	return hasDigitAndSymbol(value) || isWordAndYear || isRandom(value, 12) && digitRuns(value) > 1
}

// hasDigitAndSymbol reports whether a value has the digit and the symbol that password rules ask for.
// An email address, a package version (name@1.2) and a reference to an issue (name#12) do not count.
func hasDigitAndSymbol(value string) bool {
	isAddressOrVersion := strings.Contains(value, "@") && strings.Contains(value, ".")
	isIssueNumber := strings.Contains(value, "#") && value == strings.ToLower(value) &&
		!strings.ContainsAny(value, "!@$%^&*")
	return digitRuns(value) > 0 && strings.ContainsAny(value, "!@#$%^&*") && !isAddressOrVersion && !isIssueNumber
}
