package wording

import "github.com/agnivade/levenshtein"

// IsSlip reports whether word is a typo for target: one letter added, dropped or changed, or two swapped. The first
// letter must match, since "preference" is not a typo for "reference".
func IsSlip(word, target string) bool {
	if word == "" || target == "" || word[0] != target[0] || len(word) > len(target)+4 {
		return false
	}
	for i := 1; i+1 < len(target); i++ {
		if word == target[:i]+target[i+1:i+2]+target[i:i+1]+target[i+2:] {
			return true
		}
	}
	return levenshtein.ComputeDistance(word, target) <= 1
}
