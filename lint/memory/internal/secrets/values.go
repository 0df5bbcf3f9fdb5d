package secrets

import (
	"slices"
	"strings"
)

// Values remembers secrets, to find them again where no label gives them away.
type Values struct {
	// byHead groups the values by their first bytes.
	byHead map[string][]string
}

// A shorter value could be an ordinary word.
const headLength = 8

// Add remembers a value, line by line.
func (v *Values) Add(value string) {
	for line := range strings.FieldsSeq(value) {
		if len(line) < headLength {
			continue
		}
		if v.byHead == nil {
			v.byHead = map[string][]string{}
		}
		// The cap keeps the search linear even among thousands of tokens that start alike.
		const mostPerHead = 64
		head := line[:headLength]
		if known := v.byHead[head]; len(known) < mostPerHead && !slices.Contains(known, line) {
			v.byHead[head] = append(known, line)
		}
	}
}

// Empty reports whether no value is remembered.
func (v *Values) Empty() bool { return v == nil || len(v.byHead) == 0 }

// AddRepeats adds to found each place in text where a remembered value starts a word.
func (v *Values) AddRepeats(text string, found []Secret) []Secret {
	if v.Empty() {
		return found
	}
	for i := 0; i+headLength <= len(text); i++ {
		if i > 0 && (isLetter(text[i-1]) || isDigit(text[i-1])) {
			continue
		}
		for _, value := range v.byHead[text[i:i+headLength]] {
			if strings.HasPrefix(text[i:], value) {
				found = append(found, Secret{Start: i, End: i + len(value)})
			}
		}
	}
	return withoutOverlap(found)
}
