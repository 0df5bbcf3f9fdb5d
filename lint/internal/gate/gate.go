// Package gate decides whether a change to a folder is safe to write. Every step's result must pass it.
package gate

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/words"
	"mnemolint/lint/internal/writing"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

// Transition is a folder before and after some steps, with a record of what the steps intended.
type Transition struct {
	Before, After *memory.Folder
	// Moved gives the present path of each note that was renamed or merged, and "" for one that was removed.
	Moved map[string]string
	// Dropped holds the text that is removed on purpose. All other text must still be in the folder.
	Dropped []string
	Copies  []CopiedText
	// Excused maps the path of a new file to the reason why it may have findings.
	Excused map[string]Excuse
}

// Excuse is why a new file may have faults.
type Excuse uint8

// The reasons why a new file may have findings.
const (
	// MayBeUnlinked marks a note made from lines of the index. It need not link to another note or hold only one fact.
	MayBeUnlinked Excuse = iota + 1
	// CameWithFaults is for a note that was imported as it was.
	CameWithFaults
)

// CopiedText is text that went from the file at one path to that at another.
type CopiedText struct {
	From, To string
	IsRename bool
}

// Violation is a finding of severity error under the folder's config.
type Violation struct {
	Rule, Path, Message string
	// JudgesNote is set if the finding is about a note's text as a whole.
	JudgesNote bool
}

// Refusal is the gate's reason to refuse a change.
type Refusal struct {
	// Reason names the check that failed, and Subject the path, link or rule that it failed on, if there is one.
	// Together they identify a refusal across attempts.
	Reason, Subject string
	message         string
}

func (r *Refusal) Error() string { return r.message }

func refuse(reason, subject, message string) error {
	return &Refusal{Reason: reason, Subject: subject, message: message}
}

// Check returns a *Refusal, or nil if the change may be written. faults returns a folder's errors, and may be nil.
func (c Transition) Check(settings writing.Settings, faults func(*memory.Folder) []Violation) error {
	if c.Before == c.After {
		return nil
	}
	checks := []func() error{
		func() error { return c.checkPrivacy(settings) },
		c.checkNames,
		c.checkHeaders,
		func() error { return CheckLoads(c.Before, c.After) },
		c.checkListed,
		c.checkLinks,
		c.checkWords,
	}
	for _, check := range checks {
		err := check()
		if err != nil {
			return err
		}
	}
	if faults == nil {
		return nil
	}
	return c.checkFaults(faults)
}

// PathNow returns the present path of what was at a path before.
func (c Transition) PathNow(path string) string {
	now, moved := c.Moved[path]
	if moved {
		return now
	}
	return path
}

func (c Transition) checkPrivacy(settings writing.Settings) error {
	for _, text := range c.Copies {
		may := settings.MayCopy
		if text.IsRename {
			may = settings.MayRename
		}
		err := may(text.From, text.To)
		if err != nil {
			return refuse("privacy", text.From, err.Error())
		}
	}
	return nil
}

// CheckLoads refuses a change that pushes the index past Claude Code's load limit.
func CheckLoads(before, after *memory.Folder) error {
	if after.Budget().Cut >= 0 && before.Budget().Cut < 0 {
		const problem = "the change would take %s past its load limit; make room first with hub --fit"
		return refuse("load limit", "", fmt.Sprintf(problem, after.Index.Path))
	}
	return nil
}

func (c Transition) checkListed() error {
	wasUnlisted := map[string]bool{}
	for _, note := range c.Before.Notes {
		wasUnlisted[c.PathNow(note.Path)] = true
	}
	for _, note := range c.Before.Notes {
		if note.Listed {
			delete(wasUnlisted, c.PathNow(note.Path))
		}
	}
	var unlisted []string
	for _, note := range c.After.Notes {
		if note.NeedsEntry() && !wasUnlisted[note.Path] && !c.After.Index.Missing {
			unlisted = append(unlisted, note.Path)
		}
	}
	if len(unlisted) > 0 {
		message := wording.Count(len(unlisted), "note") + " would no longer be listed: " + wording.Some(unlisted)
		return refuse("unlisted", unlisted[0], message)
	}
	return nil
}

// checkLinks refuses new broken links. It identifies a broken link by its target's name, since an
// existing one may move to another file.
func (c Transition) checkLinks() error {
	had := map[string]bool{}
	for _, file := range c.Before.Targets() {
		for _, link := range outline.MissingLinks(file) {
			had[path.Base(link.Target)] = true
		}
	}
	for _, file := range c.After.Targets() {
		for _, link := range outline.MissingLinks(file) {
			if !had[path.Base(link.Target)] && c.Excused[file.Path] != CameWithFaults {
				message := fmt.Sprintf("the link to %s in %s would lead nowhere", wording.Quote(link.Target), file.Path)
				return refuse("broken link", link.Target, message)
			}
		}
	}
	return nil
}

// checkWords refuses a change that loses a word which no step dropped on purpose. It is the last
// defence against a bug in a step.
func (c Transition) checkWords() error {
	balance := map[string]int{}
	tally := func(text string, by int) {
		for _, word := range words.All(text) {
			balance[word] += by
		}
	}
	for _, change := range changeset.Difference(c.Before, c.After) {
		tally(change.Before, 1)
		tally(change.After, -1)
	}
	for _, text := range c.Dropped {
		tally(text, -1)
	}
	maps.DeleteFunc(balance, func(_ string, lost int) bool { return lost <= 0 })
	if len(balance) > 0 {
		message := "the change would lose " + wording.Count(len(balance), "word") + "; this is a bug in mnemolint"
		return refuse("lost words", "", message)
	}
	return nil
}

// checkFaults refuses a change that adds errors. It compares counts by rule, since an existing error may move to
// another file with its text.
func (c Transition) checkFaults(faults func(*memory.Folder) []Violation) error {
	now := slices.DeleteFunc(faults(c.After), func(fault Violation) bool {
		return c.Excused[fault.Path] == CameWithFaults || c.Excused[fault.Path] == MayBeUnlinked && fault.JudgesNote
	})
	if len(now) == 0 {
		return nil
	}
	gained := map[string]int{}
	wasThere := map[Violation]bool{}
	for _, fault := range faults(c.Before) {
		gained[fault.Rule]--
		wasThere[Violation{Rule: fault.Rule, Path: c.PathNow(fault.Path)}] = true
	}
	var refusal error
	for _, fault := range now {
		gained[fault.Rule]++
	}
	for _, fault := range now {
		if gained[fault.Rule] > 0 && (refusal == nil || !wasThere[Violation{Rule: fault.Rule, Path: fault.Path}]) {
			message := fmt.Sprintf("the change would add an error: %s: %s: %s", fault.Path, fault.Rule, fault.Message)
			refusal = refuse(fault.Rule, fault.Path, message)
		}
	}
	return refusal
}

// checkHeaders refuses new dashes inside a header, since Claude Code could then not read it.
func (c Transition) checkHeaders() error {
	hasDashes := func(note *memory.File) bool { return strings.Count(note.Slice(note.Frontmatter.Span), "---") > 2 }
	had := map[string]bool{}
	for _, note := range c.Before.Notes {
		if hasDashes(note) {
			had[c.PathNow(note.Path)] = true
		}
	}
	for _, note := range c.After.Notes {
		if hasDashes(note) && !had[note.Path] && c.Excused[note.Path] != CameWithFaults {
			const problem = `the change would write "---" into the frontmatter of %s, which stops Claude Code from ` +
				`reading it`
			return refuse("dashes", note.Path, fmt.Sprintf(problem, note.Path))
		}
	}
	return nil
}
