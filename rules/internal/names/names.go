// Package names finds the names of functions, constants and flags that a note cites in code spans.
package names

import (
	"regexp"
	"strings"

	"mnemolint/lint/memory"
	"mnemolint/rules/internal/spans"
)

// Cited is a name that is shaped like code.
type Cited struct {
	memory.Span
	Name string
	// passage is the block or the description that it stands in.
	passage memory.Span
}

const shortestName = 6

var (
	codeSpan = regexp.MustCompile("`[^`]+`")
	// candidate matches a flag or an identifier.
	candidate = regexp.MustCompile(`--[a-z][a-z0-9]*(-[a-z0-9]+)*|[\pL\pN_]+`)
	codeShape = regexp.MustCompile(
		`^--|^_*[A-Za-z]\w*([a-z0-9][A-Z]|[A-Za-z0-9]_+[A-Za-z0-9])|^[a-z][A-Z]|^[A-Z]{2,}[a-z]{2}`,
	)
	// sentence matches what makes a code span an error text or a quotation: three plain words in a row.
	sentence = regexp.MustCompile(
		`(^|\s)[\pL']+:? [\pL']+:? [\pL']+(\s|$)|(?i)^\w*(error|exception|warning|fatal|panic)\b.*: `,
	)
	// notCode matches a word that is a path, a file name, an address or a pattern.
	notCode = regexp.MustCompile(`[/\\*@…]|\.\.\.|_[{<$]|[}>]_|^[\w.-]+\.[a-z]{1,4}(:\d+)?$`)
	// otherProgram matches a command whose flags are not the project's own.
	otherProgram = regexp.MustCompile(`^(sudo )?(git|gh|npm|npx|pnpm|yarn|bun|` +
		`pip3?|uv|cargo|go|docker|kubectl|helm|curl|` +
		`pytest|tsc|gradle|mvn|dotnet|brew|apt|aws|gcloud|terraform|claude)\s`)
)

// In returns the names that a file cites in the code spans of its description and its prose, in order.
func In(file *memory.File) []Cited {
	var all []Cited
	for _, passage := range spans.Prose(file) {
		for _, at := range codeSpan.FindAllStringIndex(file.Slice(passage), -1) {
			code := memory.Span{Start: passage.Start + at[0] + 1, End: passage.Start + at[1] - 1}
			if !memory.Within(file.Comments, code.Start) && !file.SharesLineWithSecret(code) {
				all = append(all, inCode(file, code, passage)...)
			}
		}
	}
	return all
}

func inCode(file *memory.File, code, passage memory.Span) []Cited {
	text := file.Slice(code)
	if otherProgram.MatchString(text) || sentence.MatchString(text) && !strings.Contains(text, " --") {
		return nil
	}
	var all []Cited
	for _, at := range candidate.FindAllStringIndex(text, -1) {
		name := text[at[0]:at[1]]
		isCut := strings.HasSuffix(name, "_") && !strings.HasSuffix(name, "__")
		if len(name) < shortestName || isCut || !codeShape.MatchString(name) ||
			notCode.MatchString(wordAround(text, at[0])) {
			continue
		}
		span := memory.Span{Start: code.Start + at[0], End: code.Start + at[1]}
		all = append(all, Cited{Span: span, Name: name, passage: passage})
	}
	return all
}

// wordAround returns the text between the spaces on either side of an offset.
func wordAround(text string, offset int) string {
	const reach = 200
	before := text[max(0, offset-reach):offset]
	after, _, _ := strings.Cut(text[offset:min(len(text), offset+reach)], " ")
	return before[strings.LastIndexByte(before, ' ')+1:] + after
}

// Surroundings returns the prose around the name, and the name's offset in it.
// Code spans are blotted out, since their words and dots are not the sentence's.
func (c Cited) Surroundings(file *memory.File) (text string, offset int) {
	blotted := codeSpan.ReplaceAllStringFunc(file.Slice(c.passage), func(code string) string {
		return strings.Repeat("X", len(code))
	})
	return blotted, c.Start - c.passage.Start
}
