package report

import (
	"io"

	"mnemolint/cmd/mnemolint/internal/escape"
)

type jsonReport struct {
	Version  int           `json:"version"`
	Folders  []jsonFolder  `json:"folders"`
	Findings []jsonFinding `json:"findings"`
}

type jsonFolder struct {
	Path  string `json:"path"`
	Notes int    `json:"notes"`
}

type jsonFinding struct {
	Rule        string        `json:"rule"`
	Severity    string        `json:"severity"`
	Path        string        `json:"path"`
	Line        int           `json:"line"`
	Column      int           `json:"column"`
	EndLine     int           `json:"end_line"`
	EndColumn   int           `json:"end_column"`
	Message     string        `json:"message"`
	Help        string        `json:"help"`
	Fix         string        `json:"fix"`
	Fingerprint string        `json:"fingerprint"`
	Command     []string      `json:"command,omitempty"`
	Draft       bool          `json:"draft,omitempty"`
	Related     []jsonRelated `json:"related"`
}

type jsonRelated struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

func writeJSON(w io.Writer, r *Report, _ Options) error {
	out := jsonReport{Version: 1, Folders: []jsonFolder{}, Findings: make([]jsonFinding, 0, len(r.Findings))}
	for _, folder := range r.Folders {
		out.Folders = append(out.Folders, jsonFolder{folder.Path, len(folder.Model.Notes)})
	}
	for _, finding := range r.Findings {
		start := finding.Start()
		end := finding.end()
		related := make([]jsonRelated, len(finding.Related))
		for i, place := range finding.Related {
			related[i] = jsonRelated{
				finding.Folder.Show(place.File.Path), place.File.Position(place.Offset).Line, place.Message,
			}
		}
		out.Findings = append(out.Findings, jsonFinding{
			Rule: finding.Rule, Severity: finding.Severity.String(), Path: finding.Path,
			Line: start.Line, Column: start.Column, EndLine: end.Line, EndColumn: end.Column,
			Message: finding.Message, Help: finding.Help, Fix: finding.FixKind(), Fingerprint: finding.fingerprint(),
			Related: related,
			Command: finding.Command(), Draft: finding.IsDraft(),
		})
	}
	return escape.JSON(w, out)
}
