package lint

import (
	"cmp"
	"fmt"
	"reflect"
	"strconv"
	"sync"
	"time"
	"unsafe"

	"mnemolint/lint/internal/parallel"
	"mnemolint/lint/memory"
	"mnemolint/lint/prose"
)

// Pass is one rule's view of one folder. It is safe for concurrent use.
type Pass struct {
	Folder *memory.Folder
	// Repository is never nil. Earlier is nil unless the folder is compared with a revision.
	Repository Repository
	Earlier    *memory.Folder

	run      *run
	rule     Rule
	lock     sync.Mutex
	findings []*Finding
	// mistake is the first bug that was detected in the rule.
	mistake *mistake
}

func (p *Pass) check() {
	defer p.survivePanic()
	p.rule.Check(p)
}

func (p *Pass) survivePanic() {
	cause := recover()
	if cause != nil {
		p.fail(fmt.Errorf("it panicked: %v", cause))
	}
}

// guarded wraps a finding's Advise function, so that a panic or a malformed result leaves the finding unchanged.
func (p *Pass) guarded(advise func(*Finding)) func(*Finding) {
	return func(finding *Finding) {
		defer p.survivePanic()
		advised := *finding
		advise(&advised)
		if err := advised.validate(p.Folder); err != nil {
			p.fail(err)
			return
		}
		advised.deriveRemedy(p.Folder)
		*finding = advised
	}
}

func (p *Pass) fail(cause error) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.mistake = cmp.Or(p.mistake, &mistake{p.rule.Name, cause})
}

// Report records a finding.
func (p *Pass) Report(finding Finding) {
	if err := finding.validate(p.Folder); err != nil {
		p.fail(err)
		return
	}
	finding.Rule, finding.Severity = p.rule.Name, p.rule.Severity
	finding.deriveRemedy(p.Folder)
	if finding.Advise != nil {
		finding.Advise = p.guarded(finding.Advise)
	}
	if finding.Doubtful {
		finding.Severity = Info
	}
	p.lock.Lock()
	defer p.lock.Unlock()
	finding.reported = len(p.findings)
	p.findings = append(p.findings, &finding)
}

// Each calls check for each of the files that could be read, in parallel.
func (p *Pass) Each(files []*memory.File, check func(*memory.File)) {
	parallel.Each(files, func(file *memory.File) {
		if file.Err == nil && file.Kind != memory.ConflictCopy && p.run.covers(file) {
			check(file)
		}
	})
}

// Setting returns the value of one of the rule's settings.
func (p *Pass) Setting(name string) string {
	value, set := p.run.Config.settings[p.rule.Name][name]
	if set {
		return value
	}
	if len(p.rule.Settings[name]) == 0 {
		p.fail(fmt.Errorf("its Settings give no values for %q", name))
		return ""
	}
	return p.rule.Settings[name][0]
}

// Number returns the value of one of the rule's numeric settings.
func (p *Pass) Number(name string) float64 {
	number, declared := p.rule.Numbers[name]
	if !declared {
		p.fail(fmt.Errorf("its Numbers have no %q", name))
	}
	value, err := strconv.ParseFloat(p.run.Config.settings[p.rule.Name][name], 64)
	if err == nil {
		return value
	}
	return number.Default
}

// Doubt returns an error if git cannot list ignored files.
func (p *Pass) Doubt() error {
	if p.run.Doubt == nil {
		return nil
	}
	return p.run.Doubt()
}

// Written returns when a file was last changed, or the zero time if that is not known.
func (p *Pass) Written(file *memory.File) time.Time {
	if p.run.Written == nil {
		return time.Time{}
	}
	return p.run.Written(file)
}

// Types returns the valid types of note: Claude Code's, then the config's extra ones.
func (p *Pass) Types() []string { return p.run.Config.Types() }

// Shared returns what build gives, and calls it only once in a run. Rules that
// pass the same function share the value, provided that T is a named type or a
// pointer to one. A value of any other type, such as []string, is each rule's own.
// Each closure is a function of its own, so make it once to share its value.
func Shared[T any](pass *Pass, build func(*Pass) T) T {
	type key struct {
		of reflect.Type
		// build is the address of the function value, which tells apart two closures of the same code.
		build unsafe.Pointer
		owner string
	}
	k := key{of: reflect.TypeFor[T](), build: *(*unsafe.Pointer)(unsafe.Pointer(&build))}
	named := k.of.PkgPath() != "" || k.of.Kind() == reflect.Pointer && k.of.Elem().PkgPath() != ""
	if !named {
		k.owner = pass.rule.Name
	}
	once, _ := pass.run.shared.LoadOrStore(k, sync.OnceValue(func() T { return build(pass) }))
	return once.(func() T)()
}

// MessagesOnly reports whether the caller will use only the place and the message of each finding.
func (p *Pass) MessagesOnly() bool { return p.run.MessagesOnly }

// Prose returns the text analysis of the folder, which all rules of a run share.
func (p *Pass) Prose() *prose.Notes { return Shared(p, readProse) }

func readProse(pass *Pass) *prose.Notes { return prose.Read(pass.Folder) }
