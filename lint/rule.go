package lint

import (
	"path"
	"slices"
)

// Rule is one check of a folder.
type Rule struct {
	// Name is lower-case words joined by hyphens.
	Name     string
	Severity Severity
	// Summary says in one line what the rule reports.
	Summary string
	// Page is the rule's manual, in markdown.
	Page string
	// Settings gives the allowed values of each setting, the default first.
	Settings map[string][]string
	// Numbers gives the settings whose values are numbers.
	Numbers map[string]Number
	// Late makes the rule run once the others have, so that it can ask for Pass.UnusedIgnores.
	Late bool
	// Harm ranks the rule's findings for plans and audits. Higher comes first.
	Harm int
	// Task describes how to fix the rule's findings, such as "List %s". Any %s is replaced by their count and Noun.
	Task, Noun string
	Traits     Traits
	// Check reports the rule's findings through the pass. It runs concurrently with other rules.
	Check func(*Pass)
}

// Traits is a set of flags that describe a rule, so that callers need not know rules by name.
type Traits uint

// The traits that a rule can have.
const (
	// Urgent findings come before all other work, even the fixes.
	Urgent Traits = 1 << iota
	// WholeFile findings are about a file, not about the line at which they are reported.
	WholeFile
	// Slow rules are expensive to run, and have no safe fix.
	Slow
	// Structural findings are dead links and unlisted notes. A change may turn one into another, so Apply looks at the
	// links and entries themselves.
	Structural
	// Confidential findings cover a secret.
	Confidential
	// Transient findings are normal while Claude is writing, so the hook does not report them after a write.
	Transient
	// TellOnRead findings are reported by the hook when Claude reads the note.
	TellOnRead
	// TellAtStop findings hide a note from later sessions, so the hook reports them at the end of a turn.
	TellAtStop
	// OnRequest rules read the whole project. They run only if selected, named in the config, or with Linter.Thorough.
	OnRequest
)

// Has reports whether any of the other traits is among these.
func (t Traits) Has(other Traits) bool { return t&other != 0 }

// Number is a numeric setting: its default, and the least and most that it may be.
type Number struct{ Default, Min, Max float64 }

// CheckPatterns returns an error for the first of the names, or patterns such
// as "index-*", that matches no rule.
func CheckPatterns(rules []Rule, patterns []string) error {
	for _, pattern := range patterns {
		if !slices.ContainsFunc(rules, func(rule Rule) bool { return matches(pattern, rule.Name) }) {
			return Unknown("rule", pattern, ruleNames(rules))
		}
	}
	return nil
}

func ruleNames(rules []Rule) []string {
	names := make([]string, len(rules))
	for i, rule := range rules {
		names[i] = rule.Name
	}
	return names
}

func matches(pattern, rule string) bool {
	matched, _ := path.Match(pattern, rule)
	return matched
}

func matchesAny(patterns []string, rule string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return matches(pattern, rule) })
}
