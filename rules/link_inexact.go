package rules

import (
	"fmt"
	"strings"

	"mnemolint/lint"
	"mnemolint/lint/memory"
)

var linkInexact = lint.Rule{Name: "link-inexact", Severity: lint.Warning, Check: func(pass *lint.Pass) {
	pass.Each(pass.Folder.Files, func(file *memory.File) {
		for _, link := range file.Links {
			if !link.Inexact {
				continue
			}
			finding := lint.Finding{
				File: file, Span: link.Span, Subject: link.Target,
				Message: fmt.Sprintf("link to %s only loosely matches %s", quote(link.Target), link.To.Path),
				Help:    "Link to the file's exact name.",
			}
			if exact := exactTarget(pass.Folder, file, link); exact != "" {
				finding.Help = fmt.Sprintf(`Write "%s": other tools follow only the exact name.`, exact)
				finding.Fix = fixWith(lint.Edit{Span: link.TargetSpan, Text: exact})
			}
			if finding.Fix != nil && file.Kind == memory.Index && !lint.Shared(pass, measureIndex).exactLinksFit() {
				finding = finding.WithoutFix("the longer link would not fit in the index")
			}
			pass.Report(finding)
		}
	})
}}

// exactTarget returns what to write in place of an inexact link's target, or "".
func exactTarget(folder *memory.Folder, from *memory.File, link memory.Link) string {
	written := from.Slice(link.TargetSpan)
	if written == "" {
		return ""
	}
	if link.Form == memory.Wikilink {
		return folder.WikiTarget(from, link.To)
	}
	inAngles := strings.HasSuffix(from.Text[:link.TargetSpan.Start], "<")
	exact := destination(from, link.To, inAngles)
	if strings.HasPrefix(written, "./") && !strings.HasPrefix(exact, "../") {
		return "./" + exact
	}
	return exact
}
