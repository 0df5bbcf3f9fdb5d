// Package lint runs rules over a memory folder. It applies the config and
// ignore comments, and can apply fixes and steps in memory. It knows no rule and no
// output format, and writes nothing.
package lint

import (
	"slices"
	"sync"
	"time"

	"mnemolint/lint/internal/parallel"
	"mnemolint/lint/memory"
)

// Linter checks folders. Only Rules is required.
type Linter struct {
	// Rules holds every known rule, whether it is to run or not.
	Rules  []Rule
	Config Config
	// Select, if not empty, names the only rules to run; Ignore names rules
	// not to run. Both take patterns such as "index-*". A rule selected by its
	// full name runs even if the config turns it off.
	Select, Ignore []string
	// Writable, if set, returns an error for a file that must not be edited. Fixes for such a file are not offered.
	Writable func(path string) error
	// Only, if set, is the path of the one file to report on. The others are not judged.
	Only string
	// Thorough also runs the rules that have the trait OnRequest.
	Thorough bool
	// Brief leaves out advice that is costly to work out, for callers that show few findings or only their messages.
	Brief bool
	// MessagesOnly lets rules also leave out fixes, help and proposals, for callers that show and use none of them.
	MessagesOnly bool
	// Repository, if set, answers the rules' questions about what surrounds the folder.
	Repository Repository
	// Doubt, if set, returns an error if git cannot list ignored files. No text is then copied between files.
	Doubt func() error
	// InProject, if set, reports whether the project has a file of this name outside the folder.
	// A mention of that name is then left alone.
	InProject func(fileName string) bool
	// Tracked, if set, reports whether a new file at a path would be in a repository and not ignored by git.
	Tracked func(path string) bool
	// Written, if set, returns when a file was last changed.
	Written func(*memory.File) time.Time
	// AfterStep, if set, is called after each step that Apply has taken. It turns batching off,
	// so a long plan is slower.
	AfterStep func(index int, before, after *memory.Folder)
	// AfterBatch, if set, is called after each batch that Apply has taken, with the index of the batch's last step.
	// A batch is one step, or a run of Set and Retire steps that do not depend on each other.
	AfterBatch func(last int, before, after *memory.Folder)
	// OnIgnored, if set, is told of each finding that an ignore comment or the config's per-file-ignores hides.
	OnIgnored func(Finding)
	// Earlier, if set, is the folder as it was at the revision that it is compared with.
	Earlier *memory.Folder
}

// run holds the state that all rules share while checking one folder.
type run struct {
	Linter
	active  []Rule
	ignores map[*memory.File]*ignoreComments
	shared  sync.Map
	passes  []*Pass
}

// Active returns the rules that will run, with their configured severities.
func (l Linter) Active() []Rule {
	var active []Rule
	for _, rule := range l.Rules {
		severity := l.Config.severity(rule)
		if severity != off || !slices.Contains(l.Select, rule.Name) {
			rule.Severity = severity
		}
		if rule.Severity != off && l.isSelected(rule) && !matchesAny(l.Ignore, rule.Name) {
			active = append(active, rule)
		}
	}
	return active
}

func (l Linter) isSelected(rule Rule) bool {
	if len(l.Select) > 0 {
		return matchesAny(l.Select, rule.Name)
	}
	return !rule.Traits.Has(OnRequest) || l.Thorough || l.Config.namesInFull(rule)
}

// Run returns the folder's findings, sorted by path, position and rule. It
// fails, naming the rule, if a rule is malformed or makes a malformed finding.
func (l Linter) Run(folder *memory.Folder) ([]Finding, error) {
	findings, mistakes := l.run(folder)
	if len(mistakes) > 0 {
		return nil, mistakes[0]
	}
	return findings, nil
}

// Check is like Run, but reports a malformed rule as a finding at the index instead of returning an error.
func (l Linter) Check(folder *memory.Folder) []Finding {
	findings, mistakes := l.run(folder)
	for _, m := range mistakes {
		findings = append(findings, Finding{
			Rule: m.rule, Severity: Error, File: folder.Index, Message: m.Error(), Help: "Fix the rule.",
		})
	}
	return findings
}

func (l Linter) run(folder *memory.Folder) ([]Finding, []*mistake) {
	if l.Repository == nil {
		l.Repository = noRepository{}
	}
	r := &run{Linter: l, ignores: findIgnoreComments(folder)}
	r.active = slices.DeleteFunc(l.Active(), func(rule Rule) bool { return rule.Check == nil })
	reported := r.check(folder, false)
	findings := sorted(append(reported, r.check(folder, true)...))
	l.withholdFixes(findings)
	if !l.Brief {
		parallel.Times(len(findings), func(i int) { findings[i].Complete() })
	}
	mistakes := l.malformedRules()
	for _, pass := range r.passes {
		if pass.mistake != nil {
			mistakes = append(mistakes, pass.mistake)
		}
	}
	return findings, mistakes
}

func (r *run) check(folder *memory.Folder, late bool) []*Finding {
	var passes []*Pass
	for _, rule := range r.active {
		if rule.Late == late {
			passes = append(passes, &Pass{
				Folder: folder, Repository: r.Repository, Earlier: r.Earlier, run: r, rule: rule,
			})
		}
	}
	parallel.Each(passes, (*Pass).check)

	var findings []*Finding
	for _, pass := range passes {
		findings = append(findings, slices.DeleteFunc(pass.findings, r.hides)...)
	}
	r.passes = append(r.passes, passes...)
	return findings
}

func (r *run) covers(file *memory.File) bool { return r.Only == "" || file.Path == r.Only }

func (r *run) hides(finding *Finding) bool {
	if finding.File.Excluded || !r.covers(finding.File) {
		return true
	}
	ignored := r.ignoredByComment(finding) || r.Config.ignores(finding.File.Path, finding.Rule)
	if ignored && r.OnIgnored != nil {
		r.OnIgnored(*finding)
	}
	return ignored
}
