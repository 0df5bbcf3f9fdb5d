package lint

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
)

// Finding is one fault. A rule fills in all but Rule and Severity.
type Finding struct {
	Rule     string
	Severity Severity
	File     *memory.File
	Span     memory.Span
	// Message says what is wrong, Help what to do about it.
	Message, Help string
	// Subject is what the finding is about, such as a link's target. With the
	// file and the rule it identifies the finding from one run to the next,
	// so it must not hold a position. It may be empty.
	Subject string
	// FormerSubjects holds the Subject values that earlier releases used for this finding, so
	// that old baselines still match.
	FormerSubjects []string
	Related        []Related
	// Fix is nil if the finding must be mended by hand.
	Fix *Fix
	// Doubtful makes the finding Info, whatever its rule's severity.
	Doubtful bool
	// Proposals are alternative steps that would fix the finding, the best first.
	Proposals []plan.Proposal
	// Remedy is derived from the first proposal that has a command.
	//
	// Deprecated: use Proposals.
	Remedy *Remedy
	// Advise, if set, fills in the parts of Help, Related and Proposals that are slow to compute. The linter calls it,
	// unless Brief is set; the caller then calls Complete.
	Advise func(*Finding)

	// reported keeps the order in which one rule made its findings.
	reported int
	// occurrence numbers findings of the same file, rule and subject.
	occurrence int
}

// Related is another location that is relevant to a finding.
type Related struct {
	File    *memory.File
	Offset  int
	Message string
}

// Remedy is a reshaping command. It leaves a choice to the user, which a fix never does.
//
// Deprecated: use plan.Step.
type Remedy struct {
	// Verb is the command, such as "split".
	Verb string
	// Notes are the command's arguments. If there are none, the command applies to the whole folder.
	Notes []*memory.File
	Flags []string
}

// Complete fills in the advice that a Brief linter has left out.
func (f *Finding) Complete() {
	advise := f.Advise
	if advise != nil {
		f.Advise = nil
		advise(f)
	}
}

// Fix is a set of edits to one file, made together or not at all.
type Fix struct {
	// File is the file to edit; nil means the finding's.
	File *memory.File
	// Edits are in order and do not overlap. An edit that several fixes share
	// is made once; insertions at one place are made in the order reported.
	Edits []Edit
	// Unsafe marks a fix that may lose what the author wrote.
	Unsafe bool
}

// Edit replaces a span of a file's Text.
type Edit edit.Edit

// NewFix returns a safe fix made of edits from package edit.
func NewFix(edits ...edit.Edit) *Fix {
	fix := &Fix{Edits: make([]Edit, len(edits))}
	for i, e := range edits {
		fix.Edits[i] = Edit(e)
	}
	return fix
}

func forChangeset(edits []Edit) []edit.Edit {
	converted := make([]edit.Edit, len(edits))
	for i, e := range edits {
		converted[i] = edit.Edit(e)
	}
	return converted
}

// WithoutFix returns the finding with no fix, and the reason added to its help.
func (f Finding) WithoutFix(reason string) Finding {
	f.Fix = nil
	f.Help += " Not fixed automatically: " + reason + "."
	return f
}

// Fingerprint identifies the finding across moved lines and edits elsewhere.
// It is unique within a folder; scope tells folders apart.
func (f Finding) Fingerprint(scope string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%s\x00%s\x00%s\x00%d", scope, f.File.Path, f.Rule, f.Subject,
		f.occurrence))
	return hex.EncodeToString(sum[:12])
}

// sorted orders findings by path, position and rule, and numbers their occurrences.
func sorted(reported []*Finding) []Finding {
	slices.SortFunc(reported, func(a, b *Finding) int {
		return cmp.Or(strings.Compare(a.File.Path, b.File.Path), a.Span.Start-b.Span.Start,
			strings.Compare(a.Rule, b.Rule), a.reported-b.reported)
	})
	type identity struct{ path, rule, subject string }
	findings := make([]Finding, len(reported))
	seen := map[identity]int{}
	for i, finding := range reported {
		id := identity{finding.File.Path, finding.Rule, finding.Subject}
		finding.occurrence = seen[id]
		findings[i] = *finding
		seen[id]++
	}
	return findings
}

// Command returns the first proposal that a command can carry out.
func (f Finding) Command() (plan.Proposal, bool) {
	for _, proposal := range f.Proposals {
		words, _ := plan.Command(proposal.Step)
		if words != nil {
			return proposal, true
		}
	}
	return plan.Proposal{}, false
}

func (f *Finding) deriveRemedy(folder *memory.Folder) {
	proposal, found := f.Command()
	if found {
		words, notes := plan.Command(proposal.Step)
		f.Remedy = &Remedy{Verb: words[0], Flags: words[1:]}
		for _, note := range notes {
			f.Remedy.Notes = append(f.Remedy.Notes, folder.At(note))
		}
	}
}
