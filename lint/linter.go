// Package lint runs rules over a memory folder. It applies the config and
// ignore comments, and can apply fixes in memory. It knows no rule and no
// output format, and writes nothing.
package lint

import (
	"slices"
	"sync"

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
	// Writable, if set, says why the file at a path in the folder must not be
	// fixed. Such fixes are not offered.
	Writable func(path string) error
}

// run is what the passes over one folder share.
type run struct {
	config  Config
	known   []Rule
	active  []Rule
	ignores map[*memory.File]*ignoreComments
	shared  sync.Map
}

// Active returns the rules that will run, with their configured severities.
func (l Linter) Active() []Rule {
	var active []Rule
	for _, rule := range l.Rules {
		if severity := l.Config.severity(rule); severity != off || !slices.Contains(l.Select, rule.Name) {
			rule.Severity = severity
		}
		if rule.Severity != off && (len(l.Select) == 0 || matchesAny(l.Select, rule.Name)) && !matchesAny(l.Ignore, rule.Name) {
			active = append(active, rule)
		}
	}
	return active
}

// Check returns the folder's findings, sorted by path, position and rule.
func (l Linter) Check(folder *memory.Folder) []Finding {
	run := &run{config: l.Config, known: l.Rules, active: l.Active(), ignores: findIgnoreComments(folder)}
	reported := run.check(folder, false)
	findings := sorted(append(reported, run.check(folder, true)...))
	l.withholdFixes(findings)
	return findings
}

func (r *run) check(folder *memory.Folder, late bool) []*Finding {
	var passes []*Pass
	for _, rule := range r.active {
		if rule.Late == late {
			passes = append(passes, &Pass{Folder: folder, run: r, rule: rule})
		}
	}
	parallel.Each(passes, func(pass *Pass) { pass.rule.Check(pass) })

	var findings []*Finding
	for _, pass := range passes {
		findings = append(findings, slices.DeleteFunc(pass.findings, r.hides)...)
	}
	return findings
}

func (r *run) hides(finding *Finding) bool {
	return finding.File.Excluded || r.ignoredByComment(finding) || r.config.ignores(finding.File.Path, finding.Rule)
}
