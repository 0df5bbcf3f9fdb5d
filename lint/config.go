package lint

import (
	"path"
	"slices"

	"mnemolint/lint/memory"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"
)

// Config is a parsed .mnemolint.yaml. The zero value gives the defaults.
type Config struct {
	// Paths and Baseline are as written: relative to the config file.
	Paths    []string
	Baseline string
	// FailOn is zero unless the file sets it.
	FailOn Severity
	// NoReminders turns off the hook's reminders about a new note and a changed description.
	NoReminders bool
	// Folder is the path from the config file's directory to the folder being
	// checked, with forward slashes. The caller sets it; globs depend on it.
	Folder string

	severities     []ruleSeverity
	extraTypes     []string
	settings       map[string]map[string]string
	exclude        []string
	perFileIgnores []fileIgnores
}

type ruleSeverity struct {
	pattern  string
	severity Severity
}

type fileIgnores struct {
	glob     string
	patterns []string
}

// Types returns the valid types of note: Claude Code's, then the config's extra ones.
func (c Config) Types() []string { return slices.Concat(memory.Types(), c.extraTypes) }

// Excludes reports whether the file at a path in the folder is not to be
// checked. Give it to memory.Load as Options.Exclude.
func (c Config) Excludes(file string) bool {
	return slices.ContainsFunc(c.exclude, func(glob string) bool { return c.covers(glob, file) })
}

func (c Config) ignores(file, rule string) bool {
	return slices.ContainsFunc(c.perFileIgnores, func(entry fileIgnores) bool {
		return matchesAny(entry.patterns, rule) && c.covers(entry.glob, file)
	})
}

// covers reports whether glob matches the file or a directory above it.
func (c Config) covers(glob, file string) bool {
	name := norm.NFC.String(path.Join(c.Folder, file))
	return doublestar.MatchUnvalidated(glob, name) || doublestar.MatchUnvalidated(glob+"/**/*", name)
}

// severity returns a rule's configured severity. A full name takes precedence over a pattern, and
// a later pattern over an earlier one.
func (c Config) severity(rule Rule) Severity {
	severity := rule.Severity
	for _, entry := range c.severities {
		if entry.pattern == rule.Name {
			return entry.severity
		}
		if matches(entry.pattern, rule.Name) {
			severity = entry.severity
		}
	}
	return severity
}

// names reports whether the config gives a rule a severity.
func (c Config) names(rule Rule) bool {
	return slices.ContainsFunc(c.severities, func(entry ruleSeverity) bool { return matches(entry.pattern, rule.Name) })
}

// namesInFull reports whether the config gives a rule a severity by its name, and not by a pattern.
func (c Config) namesInFull(rule Rule) bool {
	return slices.ContainsFunc(c.severities, func(entry ruleSeverity) bool { return entry.pattern == rule.Name })
}
