package lint

import (
	"reflect"
	"slices"
	"sync"

	"mnemolint/lint/internal/parallel"
	"mnemolint/lint/memory"
)

// Pass is one rule's view of one folder. It is safe for concurrent use.
type Pass struct {
	Folder *memory.Folder

	run      *run
	rule     Rule
	lock     sync.Mutex
	findings []*Finding
}

// Report records a finding.
func (p *Pass) Report(finding Finding) {
	finding.Rule, finding.Severity = p.rule.Name, p.rule.Severity
	p.lock.Lock()
	defer p.lock.Unlock()
	finding.reported = len(p.findings)
	p.findings = append(p.findings, &finding)
}

// Each calls check for each of the files that could be read, in parallel.
func (p *Pass) Each(files []*memory.File, check func(*memory.File)) {
	parallel.Each(files, func(file *memory.File) {
		if file.Err == nil && file.Kind != memory.ConflictCopy {
			check(file)
		}
	})
}

// Setting returns the value of one of the rule's settings.
func (p *Pass) Setting(name string) string {
	if value, set := p.run.config.settings[p.rule.Name][name]; set {
		return value
	}
	return p.rule.Settings[name][0]
}

// Types returns the valid types of note: Claude Code's, then the config's extra ones.
func (p *Pass) Types() []string { return slices.Concat(memory.Types(), p.run.config.extraTypes) }

// Shared returns the value of type T that the rules of this run have in
// common. Only the first rule to ask pays for build.
func Shared[T any](pass *Pass, build func(*Pass) T) T {
	once, _ := pass.run.shared.LoadOrStore(reflect.TypeFor[T](), sync.OnceValue(func() T { return build(pass) }))
	return once.(func() T)()
}
