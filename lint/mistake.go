package lint

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"mnemolint/lint/edit"
	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/memory"
)

// mistake is a bug in a rule, such as a malformed finding.
type mistake struct {
	rule  string
	cause error
}

func (m *mistake) Error() string { return fmt.Sprintf("rule %q: %v", m.rule, m.cause) }

func (l Linter) malformedRules() []*mistake {
	var mistakes []*mistake
	for i, rule := range l.Rules {
		var cause error
		switch {
		case rule.Name == "":
			cause = errors.New("it has no Name")
		case slices.ContainsFunc(l.Rules[:i], func(earlier Rule) bool { return earlier.Name == rule.Name }):
			cause = errors.New("two rules have this Name")
		case rule.Check == nil:
			cause = errors.New("it has no Check")
		case rule.Severity < off || rule.Severity > Error || rule.Severity == off && !l.Config.names(rule):
			cause = errors.New("its Severity is not Info, Warning or Error")
		default:
			continue
		}
		mistakes = append(mistakes, &mistake{rule.Name, cause})
	}
	return mistakes
}

func (f *Finding) validate(folder *memory.Folder) error {
	outside := func(file *memory.File, span memory.Span) bool {
		return span.Start < 0 || span.End < span.Start || span.End > len(file.Text)
	}
	if f.File == nil {
		return errors.New("a finding has no File")
	}
	if err := changeset.CheckCurrent(folder, f.File); err != nil {
		return err
	}
	if outside(f.File, f.Span) {
		return fmt.Errorf("a finding's Span lies outside %s", f.File.Path)
	}
	for _, related := range f.Related {
		if related.File == nil || outside(related.File, memory.Span{Start: related.Offset, End: related.Offset}) {
			return errors.New("a Related has no File, or an Offset outside it")
		}
	}
	if f.Fix == nil {
		return nil
	}
	return edit.Validate(cmp.Or(f.Fix.File, f.File), forChangeset(f.Fix.Edits))
}
