package hook

import (
	"fmt"

	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/lint/memory"
)

// describe formats findings and their advice as statements, since Claude distrusts a hook that gives orders.
func describe(heading string, findings []report.Finding) string {
	if len(findings) == 0 {
		return ""
	}
	const roomForLastLine, mostRelated = 100, 12
	text := "mnemolint: " + escape.Text(heading)
	for i, finding := range findings {
		finding.Complete()
		item := "\n- " + headline(finding) + "."
		for _, related := range finding.Related[:min(len(finding.Related), mostRelated)] {
			item += "\n  " + escape.Text(report.RelatedPosition(finding, related)+": "+related.Message)
		}
		item += "\n  The rule's advice reads: " + escape.Text(finding.Help)
		remedy := remedyOf(finding)
		if remedy != "" {
			item += "\n  " + remedy
		}
		if memory.Units(text+item) > claude.MaxContext-longestReminder-roomForLastLine {
			return text + fmt.Sprintf("\n%d more did not fit here.", len(findings)-i)
		}
		text += item
	}
	return text
}

func headline(finding report.Finding) string {
	return escape.Text(fmt.Sprintf("%s line %d, %s %s: %s", finding.File.Path, finding.Start().Line, finding.Severity,
		finding.Rule, finding.Message))
}

func remedyOf(finding report.Finding) string {
	command := finding.Command()
	switch {
	case command == nil:
		return ""
	case finding.IsDraft():
		return "This command is a draft, which may be wrong: " + escape.Command(command)
	default:
		return "This command would fix it: " + escape.Command(command)
	}
}
