package secrets

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

const longestValue = 512

// appendValues adds the secrets that a label ending at offset announces.
func (l label) appendValues(found []Secret, text string, offset int) []Secret {
	if secret, ok := l.valueAfter(text, offset); ok {
		return append(found, secret)
	}
	secret, ok := l.valueLater(text, offset)
	if ok {
		return append(found, secret)
	}
	return l.appendColumn(found, text, offset)
}

var (
	assignments = []string{
		":=", "=>", "->", ":", "=", "|", "：", "→", "— ", "– ", "- ", "is ", "est ", "ist ", "es ", "é ", "是", "为",
		"は", "는", "은",
	}
	// qualifier is what may stand between a label and its colon: "(prod)", "for the admin".
	qualifier = regexp.MustCompile(
		`^(\([^()\n]{1,40}\)|（[^（）\n]{1,40}）|(for|of|on|de|du|für|para)( [\w.@/-]+){1,3}?( is | ?:|$))`,
	)
)

const blanks = " \t\u00a0\u202f"

// valueAfter reads the value that follows a label: `: value`, `="value"`, " is `value`", " | value".
func (l label) valueAfter(text string, offset int) (Secret, bool) {
	window := text[offset:min(len(text), offset+longestValue)]
	rest := strings.TrimLeft(window, "*\"'`”’]"+blanks)
	assigned := false
	if rest != "" && strings.IndexByte("(\xeffodp", rest[0]) >= 0 {
		remark := qualifier.FindString(rest)
		assigned = strings.HasSuffix(remark, ":") || strings.HasSuffix(remark, " is ")
		rest = strings.TrimLeft(rest[len(remark):], "*"+blanks)
	}
	for i := 0; !assigned && i < len(assignments); i++ {
		rest, assigned = strings.CutPrefix(rest, assignments[i])
	}
	if !assigned {
		if !strings.HasPrefix(window, " ") {
			return Secret{}, false
		}
		rest = window
	}
	// A flag such as --password, and Bearer, need no colon.
	before := text[max(0, offset-len("--password")):offset]
	assigned = assigned || strings.Contains(before, "--") || strings.HasSuffix(strings.ToLower(before), "bearer")
	return l.valueAt(text, offset+len(window)-len(rest), assigned)
}

var closingQuotes = map[rune]rune{'"': '"', '\'': '\'', '`': '`', '“': '”', '‘': '’', '„': '“', '«': '»', '「': '」'}

// valueAt returns the value at offset if it looks like a secret. Unless assigned is set, meaning that a colon or the
// like came before it, the value must look more clearly like one.
func (l label) valueAt(text string, offset int, assigned bool) (Secret, bool) {
	line, _, _ := strings.Cut(text[offset:min(len(text), offset+longestValue)], "\n")
	rest := strings.TrimLeft(line, "*"+blanks)
	opening, _ := utf8.DecodeRuneInString(rest)
	closing, quoted := closingQuotes[opening]
	if quoted {
		rest = strings.TrimLeft(rest, string(opening)+"\"'"+blanks)
	}
	start := offset + len(line) - len(rest)
	value := rest
	end := strings.IndexFunc(value, endsValue)
	if end >= 0 {
		value = value[:end]
	}
	if !quoted {
		value = trimSentence(value)
	}
	// A quoted password runs to the closing quote, and an unquoted passphrase to the end of the line.
	whole := value
	inner, _, closed := strings.Cut(rest, string(closing))
	if quoted && closed && l != key {
		whole = strings.TrimRight(inner, blanks)
	} else if l == passphrase && !quoted {
		whole, _, _ = strings.Cut(rest, " |")
		whole = strings.TrimRight(whole, "\r"+blanks)
	}
	isLikely := l.believes(value, assigned) || l == passphrase && assigned && isPhrase(whole, quoted)
	if !isLikely || value == "" || isReference(value) {
		return Secret{}, false
	}
	return Secret{start, start + max(len(value), len(whole)), l.kind()}, true
}

func (l label) believes(value string, assigned bool) bool {
	switch {
	case isHash(value):
		return assigned && !strings.Contains(value, ":") && distinctBytes(value) >= 8
	case isRandom(value, 16):
		return !isAddress(value)
	case l == key || !isPassword(value):
		return false
	case l == pass:
		return assigned && (digitRuns(value) > 1 || strings.ContainsAny(value, "!@#$%^&*?") || endsInNumber(value))
	}
	return assigned || isRandom(value, 10) || hasDigitAndSymbol(value)
}

// isPhrase reports whether text is a passphrase itself, and not a sentence about where one is kept.
func isPhrase(phrase string, quoted bool) bool {
	fields := strings.Fields(phrase)
	mixed := func(word string) bool { return digitRuns(word) > 0 && classChanges(word) > 1 && !isReference(word) }
	return len(fields) >= 3 && !isPlaceholder(phrase, valuePlaceholders) && (quoted || mixed(fields[0]))
}

func endsValue(r rune) bool { return r <= ' ' || r > '~' || r == '"' || r == '\'' || r == '`' }

// trimSentence drops what follows a bare value: punctuation, or the next parameter of a URL or connection string.
func trimSentence(value string) string {
	i := strings.IndexAny(value, "&;")
	if i > 0 && strings.Contains(value[i:], "=") {
		value = value[:i]
	}
	return strings.TrimRight(value, ".,;:)]}*|")
}

// appendColumn adds the cells below a label that heads a column of a table.
func (l label) appendColumn(found []Secret, text string, offset int) []Secret {
	after := text[offset:min(len(text), offset+64)]
	if !strings.Contains(after, "|") || !endOfHeaderCell.MatchString(after) {
		return found
	}
	before := text[max(0, offset-longestValue):offset]
	column := strings.Count(before[strings.LastIndexByte(before, '\n')+1:], "|")
	_, below, _ := strings.Cut(text[offset:min(len(text), offset+64*longestValue)], "\n")
	start := min(len(text), offset+64*longestValue) - len(below)
	for n, row := range strings.SplitAfter(below, "\n") {
		cells := strings.SplitAfterN(row, "|", column+1)
		if !strings.Contains(row, "|") || n == 0 && strings.Trim(row, "|-: \r\n") != "" {
			break
		}
		start += len(row)
		if n > 0 && len(cells) > column {
			secret, ok := l.valueInCell(text, start-len(cells[column]))
			if ok {
				found = append(found, secret)
			}
		}
	}
	return found
}

// endOfHeaderCell matches what may follow a label that heads a column: a plural, a remark in brackets, and the bar.
var endOfHeaderCell = regexp.MustCompile("^s?[*` ]*(\\([^()|\n]*\\)[*` ]*)?\\|")

// valueInCell reads the table cell that starts at offset. It may hold the value alone, or "login / value".
func (l label) valueInCell(text string, offset int) (Secret, bool) {
	cell, _, _ := strings.Cut(text[offset:min(len(text), offset+longestValue)], "|")
	login, _, isPair := strings.Cut(cell, " / ")
	if isPair {
		secret, ok := l.valueAt(text, offset+len(login)+len(" / "), true)
		if ok {
			return secret, true
		}
	}
	return l.valueAt(text, offset, true)
}
