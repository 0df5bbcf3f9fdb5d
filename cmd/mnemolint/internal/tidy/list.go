package tidy

import (
	"errors"
	"fmt"
	"io"

	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/cmd/mnemolint/internal/workspace"
)

// ListCommands is for where there is no terminal to ask on: it prints the commands that the walk would offer.
// fix is the command that applies the safe fixes.
func ListCommands(out io.Writer, w *workspace.Workspace, folder *workspace.Loaded, fix string) error {
	findings, err := inOrder(w, folder)
	if err != nil {
		return err
	}
	if fixable := report.WithFix(findings, "safe"); len(fixable) > 0 {
		fmt.Fprintf(out, "%s  # %s\n", fix, report.Tally(fixable))
	}
	said := map[string]bool{}
	var byHand []report.Finding
	for _, finding := range findings {
		finding.Complete()
		if command := escape.Command(finding.Command()); command != "" && !said[command] {
			said[command] = true
			fmt.Fprintf(out, "%s  # %s\n", command, finding.Rule)
		} else if command == "" && finding.FixKind() != "safe" {
			byHand = append(byHand, finding)
		}
	}
	if len(byHand) > 0 {
		fmt.Fprintf(out, "# By hand: %s\n", report.Tally(byHand))
	}
	if len(findings) == 0 {
		fmt.Fprintln(out, "# There is nothing to tidy.")
		return nil
	}
	return errors.New("tidy needs a terminal, so nothing was changed; the commands above do the same, and --diff shows what each would do")
}
