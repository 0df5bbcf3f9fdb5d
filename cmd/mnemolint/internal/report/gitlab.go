package report

import (
	"io"

	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/lint"
)

type gitlabIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

func writeGitLab(w io.Writer, r *Report, _ Options) error {
	severities := map[lint.Severity]string{lint.Info: "info", lint.Warning: "minor", lint.Error: "major"}
	issues := make([]gitlabIssue, len(r.Findings))
	for i, finding := range r.Findings {
		issues[i] = gitlabIssue{
			Description: escape.Text(finding.Message + ". " + finding.Help),
			CheckName:   finding.Rule, Fingerprint: finding.fingerprint(), Severity: severities[finding.Severity],
		}
		issues[i].Location.Path = finding.ciPath(finding.File)
		issues[i].Location.Lines.Begin = finding.Start().Line
	}
	return escape.JSON(w, issues)
}
