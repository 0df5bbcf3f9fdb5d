package hook

import (
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
)

// broughtAbout reports whether an edit caused a finding. If the old text is ambiguous, every
// possible old text must be free of the finding.
func broughtAbout(input claude.ToolInput, folder *workspace.Loaded, finding lint.Finding) bool {
	edits := input.Edits
	if edits == nil {
		edits = []claude.Replacement{input.Replacement}
	}
	const mostCandidates = 4
	candidates := []string{finding.File.Source()}
	for _, edit := range slices.Backward(edits) {
		var earlier []string
		for _, source := range candidates {
			earlier = append(earlier, undo(source, edit, finding.File.Newline(), mostCandidates)...)
		}
		candidates = earlier[:min(len(earlier), mostCandidates)]
	}

	linter := folder.Linter
	linter.Select = []string{finding.Rule}
	return len(candidates) > 0 && !slices.ContainsFunc(candidates, func(source string) bool {
		return len(linter.Check(folder.Model.With(map[string]string{finding.File.Path: source}))) > 0
	})
}

// undo returns the possible contents of a file before an edit.
func undo(source string, edit claude.Replacement, newline string, most int) []string {
	if !strings.Contains(source, edit.New) {
		toFile := strings.NewReplacer("\r\n", newline, "\n", newline)
		edit.Old = toFile.Replace(edit.Old)
		edit.New = toFile.Replace(edit.New)
	}
	switch {
	case edit.New == "":
		// The position of deleted text is unknown, so assume that it was at the end.
		return []string{source + newline + edit.Old}
	case edit.All:
		return []string{strings.ReplaceAll(source, edit.New, edit.Old)}
	}
	var sources []string
	for from := 0; len(sources) < most; {
		i := strings.Index(source[from:], edit.New)
		if i < 0 {
			break
		}
		from += i + len(edit.New)
		sources = append(sources, source[:from-len(edit.New)]+edit.Old+source[from:])
	}
	return sources
}
