package lint

import (
	"cmp"
	"slices"

	"mnemolint/lint/internal/ignores"
	"mnemolint/lint/memory"
)

type ignoreComment struct {
	span     memory.Span
	patterns []string
	// firstLine and lastLine are the lines covered.
	firstLine, lastLine int
	used                bool
}

// UnusedIgnore is an ignore comment that has no effect.
type UnusedIgnore struct {
	File *memory.File
	Span memory.Span
	// Rules is what the comment names; it may be empty.
	Rules []string
	// Err is set if a name in Rules matches no rule.
	Err error
}

// ignoreComments holds the ignore comments of one file.
type ignoreComments struct {
	forFile, forLines []*ignoreComment
	// answers caches lookups, so that the cost is not the number of findings times the number of comments.
	answers map[ruleAtLine]bool
}

// ruleAtLine is a cache key. Line 0 stands for the whole file.
type ruleAtLine struct {
	rule string
	line int
}

func findIgnoreComments(folder *memory.Folder) map[*memory.File]*ignoreComments {
	found := map[*memory.File]*ignoreComments{}
	for _, file := range folder.Files {
		if file.Kind == memory.ConflictCopy {
			continue
		}
		for _, parsed := range ignores.In(file) {
			if found[file] == nil {
				found[file] = &ignoreComments{answers: map[ruleAtLine]bool{}}
			}
			comments := found[file]
			comment := &ignoreComment{span: parsed.Span, patterns: parsed.Patterns}
			if parsed.WholeFile {
				comments.forFile = append(comments.forFile, comment)
				continue
			}
			comment.firstLine, comment.lastLine = parsed.Lines(file)
			comments.forLines = append(comments.forLines, comment)
		}
	}
	return found
}

func (r *run) ignoredByComment(finding *Finding) bool {
	comments := r.ignores[finding.File]
	if comments == nil {
		return false
	}
	line := finding.File.Position(finding.Span.Start).Line
	first, _ := slices.BinarySearchFunc(comments.forLines, line, func(c *ignoreComment, line int) int {
		return c.lastLine - line
	})
	end, _ := slices.BinarySearchFunc(comments.forLines, line+1, func(c *ignoreComment, line int) int {
		return c.firstLine - line
	})
	return comments.use(comments.forFile, ruleAtLine{finding.Rule, 0}) ||
		comments.use(comments.forLines[first:end], ruleAtLine{finding.Rule, line})
}

// use reports whether one of the candidates names the rule, and marks the first that does.
func (c *ignoreComments) use(candidates []*ignoreComment, at ruleAtLine) bool {
	hides, known := c.answers[at]
	if !known {
		i := slices.IndexFunc(candidates, func(comment *ignoreComment) bool {
			return matchesAny(comment.patterns, at.rule)
		})
		hides = i >= 0
		if hides {
			candidates[i].used = true
		}
		c.answers[at] = hides
	}
	return hides
}

// UnusedIgnores returns the ignore comments that name no rule, or that hid
// nothing although all their rules ran. Only a Late rule may call it.
func (p *Pass) UnusedIgnores() []UnusedIgnore {
	var unused []UnusedIgnore
	for _, file := range p.Folder.Files {
		comments := p.run.ignores[file]
		if comments == nil {
			continue
		}
		for _, comment := range slices.Concat(comments.forFile, comments.forLines) {
			err := CheckPatterns(p.run.Rules, comment.patterns)
			if err != nil || !comment.used && p.run.allRan(comment.patterns) {
				unused = append(unused, UnusedIgnore{File: file, Span: comment.span, Rules: comment.patterns, Err: err})
			}
		}
	}
	return unused
}

func (r *run) allRan(patterns []string) bool {
	return !slices.ContainsFunc(r.Rules, func(rule Rule) bool {
		ran := !rule.Late && slices.ContainsFunc(r.active, func(active Rule) bool { return active.Name == rule.Name })
		return !ran && matchesAny(patterns, rule.Name)
	})
}

// idleComments returns a file's whole-file ignore comments that hide no finding.
func (l Linter) idleComments(folder *memory.Folder, path string) (idle []memory.Span) {
	r := &run{
		Linter: Linter{
			Rules:      l.Rules,
			Config:     l.Config,
			Repository: cmp.Or[Repository](l.Repository, noRepository{}),
			Only:       path,
		},
		ignores: findIgnoreComments(folder),
	}
	comments := r.ignores[folder.At(path)]
	if comments == nil {
		return nil
	}
	r.active = slices.DeleteFunc(r.Active(), func(rule Rule) bool {
		return !slices.ContainsFunc(comments.forFile, func(comment *ignoreComment) bool {
			return matchesAny(comment.patterns, rule.Name)
		})
	})
	r.check(folder, false)
	for _, comment := range comments.forFile {
		if !comment.used {
			idle = append(idle, comment.span)
		}
	}
	return idle
}
