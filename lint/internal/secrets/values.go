package secrets

import (
	"slices"
	"strings"
)

// Values remembers known secrets, to find them again where they appear without a label.
type Values struct {
	// byHead groups the values by their first bytes. opens is a quick filter on the first two
	// bytes, which avoids most map lookups.
	byHead map[string][]string
	opens  [256][256]bool
}

// headLength is the shortest value that is remembered. A shorter one could match by chance.
const headLength = 6

// Add remembers a value, and each of its lines or words that is not an ordinary word.
func (v *Values) Add(value string) {
	for _, part := range append(strings.Fields(value), value) {
		if len(part) < headLength || digitRuns(part) == 0 && isName(part) && !strings.ContainsAny(part, " !@#$%^&*+?") {
			continue
		}
		if v.byHead == nil {
			v.byHead = map[string][]string{}
		}
		// The cap keeps the search linear even among thousands of tokens that start alike.
		const mostPerHead = 256
		head := part[:headLength]
		known := v.byHead[head]
		if len(known) < mostPerHead && !slices.Contains(known, part) {
			v.byHead[head] = append(known, part)
			v.opens[head[0]][head[1]] = true
		}
	}
}

// Empty reports whether no value is remembered.
func (v *Values) Empty() bool { return v == nil || len(v.byHead) == 0 }

// AddRepeats adds to found each place in text where a remembered value stands, even within a word.
func (v *Values) AddRepeats(text string, found []Secret) []Secret {
	if v.Empty() {
		return found
	}
	for i := 0; i+headLength <= len(text); i++ {
		if !v.opens[text[i]][text[i+1]] {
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
