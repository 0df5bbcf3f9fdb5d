package lint

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"

	"mnemolint/lint/memory"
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
	Related []Related
	// Fix is nil if the finding must be mended by hand.
	Fix *Fix

	// reported keeps the order in which one rule made its findings.
	reported int
	// occurrence numbers findings of the same file, rule and subject.
	occurrence int
}

// Related is another place that bears on a finding.
type Related struct {
	File    *memory.File
	Offset  int
	Message string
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
type Edit struct {
	Span memory.Span
	Text string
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
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%s\x00%s\x00%s\x00%d", scope, f.File.Path, f.Rule, f.Subject, f.occurrence))
	return hex.EncodeToString(sum[:12])
}

func compareFindings(a, b Finding) int {
	if a.File != b.File {
		return strings.Compare(a.File.Path, b.File.Path)
	}
	return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), strings.Compare(a.Rule, b.Rule), cmp.Compare(a.reported, b.reported))
}

// numberOccurrences needs findings sorted by file.
func numberOccurrences(findings []Finding) {
	type identity struct{ rule, subject string }
	var seen map[identity]int
	for i := range findings {
		if i == 0 || findings[i].File != findings[i-1].File {
			seen = map[identity]int{}
		}
		id := identity{findings[i].Rule, findings[i].Subject}
		findings[i].occurrence = seen[id]
		seen[id]++
	}
}
