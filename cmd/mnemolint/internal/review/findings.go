package review

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"mnemolint/lint"
	"mnemolint/lint/memory"
)

// newFindings returns the findings that each change caused, keyed by the change's path.
func (r *Review) newFindings() map[string][]lint.Finding {
	causes := newCauses(r.Changes)
	linter := r.Folder.Linter
	linter.Brief = true
	candidates := slices.DeleteFunc(linter.Check(r.Folder.Model), func(finding lint.Finding) bool {
		return len(causes.of(finding)) == 0
	})
	old := r.earlierFindings(linter, candidates)
	brought := map[string][]lint.Finding{}
	for _, finding := range candidates {
		id := findingID{finding.File.Path, finding.Rule, finding.Subject}
		if old[id] > 0 {
			old[id]--
			continue
		}
		for _, path := range causes.of(finding) {
			brought[path] = append(brought[path], finding)
		}
	}
	return brought
}

type findingID struct{ path, rule, subject string }

// earlierFindings counts the findings in the earlier copy, keyed by the current paths of their files. It runs only the
// rules needed for the candidates in files that already existed.
func (r *Review) earlierFindings(linter lint.Linter, candidates []lint.Finding) map[findingID]int {
	pathNow := map[string]string{}
	isNew := map[string]bool{}
	for _, change := range r.Changes {
		pathNow[change.oldPath()] = change.Path
		isNew[change.Path] = change.Kind == Added
	}
	rules := map[string]bool{}
	for _, finding := range candidates {
		if !isNew[finding.File.Path] {
			rules[finding.Rule] = true
		}
	}
	counts := map[findingID]int{}
	if len(rules) == 0 {
		return counts
	}
	linter.Select = slices.Collect(maps.Keys(rules))
	for _, finding := range linter.Check(r.Accepted) {
		path := cmp.Or(pathNow[finding.File.Path], finding.File.Path)
		counts[findingID{path, finding.Rule, finding.Subject}]++
	}
	return counts
}

// causes maps a finding to the changes that may have caused it.
type causes struct {
	isChanged map[string]bool
	// byOldStem holds the paths of the changes that removed or renamed a note, by the stem that it had.
	byOldStem map[string][]string
}

func newCauses(changes []Change) causes {
	c := causes{isChanged: map[string]bool{}, byOldStem: map[string][]string{}}
	for _, change := range changes {
		c.isChanged[change.Path] = true
		if change.Kind == Removed || change.Kind == Renamed {
			stem := stemOf(change.oldPath())
			c.byOldStem[stem] = append(c.byOldStem[stem], change.Path)
		}
	}
	return c
}

func stemOf(name string) string { return strings.TrimSuffix(path.Base(name), ".md") }

// of returns the paths of the changes that may have caused a finding: a change to its own file, to a note that it links
// to by an old name, or to a note that it reports as cut from the index.
func (c causes) of(finding lint.Finding) []string {
	suspects := []string{finding.File.Path}
	suspects = append(suspects, c.byOldStem[stemOf(finding.Subject)]...)
	if finding.File.Kind == memory.Index {
		suspects = append(suspects, strings.Split(finding.Subject, "\n")...)
	}
	suspects = slices.DeleteFunc(suspects, func(path string) bool { return !c.isChanged[path] })
	slices.Sort(suspects)
	return slices.Compact(suspects)
}
