package secrets

import (
	"slices"
	"strings"
)

// Values remembers secrets, to find them again where no label gives them away.
type Values struct {
	// byHead groups the values by their first bytes; opens spares most offsets of a text the look there.
	byHead map[string][]string
	opens  [256][256]bool
}

// A shorter value could turn up by chance.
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
