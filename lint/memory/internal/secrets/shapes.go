package secrets

import "strings"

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
	return strings.ContainsAny(value[:1], "$/~.-^") || strings.ContainsAny(value, `<>{}[]()\|`) || isPath || isFormat ||
		isPlaceholder(value, valuePlaceholders)
}

// isName reports whether a value is made of words and numbers, as DB_PASS_2, aes-256-gcm and vault.prodKey are.
func isName(value string) bool {
	for part := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune("-_./:=@", r) }) {
		if digitRuns(part) > 1 || classChanges(part) > 1+len(part)/3 {
			return false
		}
	}
	return true
}

// isPassword takes what people choose, such as a capitalised word with a year and a mark.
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
	endsInNumber := len(strings.TrimRight(value, "0123456789")) <= len(value)-4
	return strings.ContainsAny(value, "!@#$%^&*+?") || digitRuns(value) > 1 || endsInNumber || !isName(value) ||
		value != strings.ToLower(value) && isDigit(value[len(value)-1]) && value != strings.ToUpper(value)
}

// isRandom takes what machines choose.
func isRandom(value string, shortest int) bool {
	return len(value) >= shortest && !isName(value) && classChanges(value) >= len(value)/4
}

// isHash also covers UUIDs, digests such as sha256:…, and dates.
func isHash(value string) bool {
	if name, digest, found := strings.Cut(value, ":"); found && len(name) <= len("sha512") {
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
		before, c := value[i-1], value[i]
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
