package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/lint"
)

func writeGitHub(w io.Writer, r *Report, _ Options) error {
	findings, unseen := worstFirst(r.Findings)
	if len(unseen) > 0 {
		const notice = "::notice title=mnemolint::GitHub shows %d annotations of each level. The log has %s more.\n"
		fmt.Fprintf(w, notice, annotationsPerLevel, Tally(unseen))
	}
	for _, finding := range findings {
		_, err := fmt.Fprintln(w, annotation(finding))
		if err != nil {
			return err
		}
	}
	return nil
}

// longestAnnotation is the length at which GitHub cuts an annotation.
const longestAnnotation = 4096

// annotation writes a finding as one workflow command: its message, its help, and as many related places as fit.
func annotation(finding Finding) string {
	levels := map[lint.Severity]string{lint.Info: "notice", lint.Warning: "warning", lint.Error: "error"}
	start := finding.Start()
	end := finding.end()
	file := encodeForGitHub(finding.ciPath(finding.File), ":,")
	place := fmt.Sprintf("file=%s,line=%d,endLine=%d", file, start.Line, end.Line)
	// GitHub drops an annotation that has columns and several lines. Its end column is inclusive.
	if start.Line == end.Line {
		place += fmt.Sprintf(",col=%d,endColumn=%d", start.Column, max(start.Column, end.Column-1))
	}
	line := fmt.Sprintf("::%s %s,title=%s::", levels[finding.Severity], place, finding.Rule)

	const room = longestAnnotation - len("%0A… and 1000000 more")
	advice := encodeForGitHub(escape.Text(finding.Message)+"\n"+escape.Text(finding.Help), "")
	if len(line)+len(advice) > room {
		// The cut may leave part of a character, or of an escape such as %0A.
		cut := strings.ToValidUTF8(advice[:max(0, room-len(line))], "")
		return line + strings.TrimRight(cut, "%025AD") + "…"
	}
	line += advice
	for i, related := range finding.Related {
		encoded := encodeForGitHub("\n"+escape.Text(RelatedPosition(finding, related)+": "+related.Message), "")
		if len(line)+len(encoded) > room {
			return fmt.Sprintf("%s%%0A… and %d more", line, len(finding.Related)-i)
		}
		line += encoded
	}
	return line
}

// encodeForGitHub percent-encodes the characters that end a workflow command, and those in special.
func encodeForGitHub(text, special string) string {
	for _, c := range "%\r\n" + special {
		text = strings.ReplaceAll(text, string(c), fmt.Sprintf("%%%02X", c))
	}
	return escape.Text(text)
}

const annotationsPerLevel = 10

// worstFirst orders findings for GitHub, which shows only the first few: secrets first, then some of each rule. It also
// returns the findings that GitHub will not show.
func worstFirst(findings []Finding) (ordered, unseen []Finding) {
	turn := map[*lint.Finding]int{}
	seen := map[string]int{}
	for _, finding := range findings {
		if !finding.Of().Traits.Has(lint.Confidential) {
			seen[finding.Rule]++
			turn[finding.Finding] = seen[finding.Rule]
		}
	}
	ordered = slices.Clone(findings)
	slices.SortStableFunc(ordered, func(a, b Finding) int {
		return cmp.Or(int(b.Severity-a.Severity), turn[a.Finding]-turn[b.Finding])
	})
	shown := map[lint.Severity]int{}
	for _, finding := range ordered {
		// The line that counts the hidden findings takes up one of the notices.
		shown[finding.Severity]++
		if shown[finding.Severity] > annotationsPerLevel ||
			finding.Severity == lint.Info && shown[lint.Info] == annotationsPerLevel &&
				(len(unseen) > 0 || ordered[len(ordered)-1] != finding) {
			unseen = append(unseen, finding)
		}
	}
	return ordered, unseen
}
