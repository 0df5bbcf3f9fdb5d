package lint

import (
	"slices"
	"strings"
	"unicode"

	"mnemolint/lint/memory"
)

const (
	ignoreLines = "mnemolint-ignore"
	ignoreFile  = "mnemolint-ignore-file"
)

type ignoreComment struct {
	span      memory.Span
	patterns  []string
	wholeFile bool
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
	// Err is set if one of them is not a rule.
	Err error
}

// findIgnoreComments puts the comments that cover a whole file first, and the rest in order.
func findIgnoreComments(folder *memory.Folder) map[*memory.File][]*ignoreComment {
	found := map[*memory.File][]*ignoreComment{}
	for _, file := range folder.Files {
		var forFile, forLines []*ignoreComment
		for _, span := range file.Comments {
			patterns, wholeFile, ok := parseIgnore(file.Slice(span))
			switch comment := (&ignoreComment{span: span, patterns: patterns, wholeFile: wholeFile}); {
			case !ok:
			case wholeFile:
				forFile = append(forFile, comment)
			default:
				comment.firstLine, comment.lastLine = file.Position(span.Start).Line, file.Position(span.End).Line+1
				forLines = append(forLines, comment)
			}
		}
		if comments := slices.Concat(forFile, forLines); len(comments) > 0 {
			found[file] = comments
		}
	}
	return found
}

func parseIgnore(comment string) (patterns []string, wholeFile, ok bool) {
	text := strings.TrimSuffix(strings.TrimPrefix(comment, "<!--"), "-->")
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if len(words) == 0 || words[0] != ignoreLines && words[0] != ignoreFile {
		return nil, false, false
	}
	// Word processors turn the two hyphens before a reason into a dash.
	if reason := slices.IndexFunc(words, func(word string) bool {
		return strings.HasPrefix(word, "--") || word == "—" || word == "–"
	}); reason >= 0 {
		words = words[:reason]
	}
	return words[1:], words[0] == ignoreFile, true
}

func (r *run) ignoredByComment(finding Finding) bool {
	comments := r.ignores[finding.File]
	if comments == nil {
		return false
	}
	line := finding.File.Position(finding.Span.Start).Line
	use := func(comment *ignoreComment) bool {
		hides := matchesAny(comment.patterns, finding.Rule)
		comment.used = comment.used || hides
		return hides
	}
	for _, comment := range comments {
		if !comment.wholeFile {
			break
		}
		if use(comment) {
			return true
		}
	}
	first, _ := slices.BinarySearchFunc(comments, line, func(c *ignoreComment, line int) int { return c.lastLine - line })
	for _, comment := range comments[first:] {
		if comment.firstLine > line {
			break
		}
		if use(comment) {
			return true
		}
	}
	return false
}

// UnusedIgnores returns the ignore comments that name no rule, or that hid
// nothing although all their rules ran. Only a Late rule may call it.
func (p *Pass) UnusedIgnores() []UnusedIgnore {
	var unused []UnusedIgnore
	for _, file := range p.Folder.Files {
		for _, comment := range p.run.ignores[file] {
			err := CheckPatterns(p.run.known, comment.patterns)
			if err != nil || !comment.used && p.run.allRan(comment.patterns) {
				unused = append(unused, UnusedIgnore{File: file, Span: comment.span, Rules: comment.patterns, Err: err})
			}
		}
	}
	return unused
}

func (r *run) allRan(patterns []string) bool {
	return !slices.ContainsFunc(r.known, func(rule Rule) bool {
		ran := !rule.Late && slices.ContainsFunc(r.active, func(active Rule) bool { return active.Name == rule.Name })
		return !ran && matchesAny(patterns, rule.Name)
	})
}
