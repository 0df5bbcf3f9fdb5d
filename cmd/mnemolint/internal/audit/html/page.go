// Package html writes an audit as one HTML file that needs no network.
package html

import (
	"embed"
	"encoding/json"
	"io/fs"
	"strings"

	"mnemolint/cmd/mnemolint/internal/audit"
	"mnemolint/cmd/mnemolint/internal/display"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/graph"
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/lint/memory"
)

var (
	//go:embed page.html
	skeleton string
	//go:embed page.css
	style string
	// The scripts only declare things; page.html then calls start.
	//go:embed script/*.js
	scripts embed.FS
)

type page struct {
	Folders []folder       `json:"folders"`
	Remarks []audit.Remark `json:"remarks"`
}

type folder struct {
	Health   *audit.Health `json:"health"`
	Notes    []note        `json:"notes"`
	Links    [][2]int      `json:"links"`
	Findings []finding     `json:"findings"`
	// Steps has the step of each of the health's actions.
	Steps []string `json:"steps"`
}

type note struct {
	Path        string `json:"path"`
	Label       string `json:"label"`
	Description string `json:"description"`
	Type        string `json:"type"`
	Body        string `json:"body"`
	Hub         bool   `json:"hub"`
	Listed      bool   `json:"listed"`
}

type finding struct {
	Rule     string    `json:"rule"`
	Severity string    `json:"severity"`
	Path     string    `json:"path"`
	Line     int       `json:"line"`
	Message  string    `json:"message"`
	Help     string    `json:"help"`
	Fix      string    `json:"fix"`
	Command  string    `json:"command"`
	Step     string    `json:"step"`
	Related  []related `json:"related"`
}

type related struct {
	Path     string `json:"path"`
	Position string `json:"position"`
	Message  string `json:"message"`
}

// render returns the page. Notes reach it only as JSON, in which "<" is
// escaped, and the script sets them only as text.
func render(a *audit.Audit) (string, error) {
	p := page{Remarks: a.Remarks}
	for _, health := range a.Folders {
		p.Folders = append(p.Folders, describe(health))
	}
	var script strings.Builder
	names, _ := fs.Glob(scripts, "script/*")
	for _, name := range names {
		content, _ := scripts.ReadFile(name)
		script.Write(content)
	}
	data, err := json.Marshal(p)
	return strings.NewReplacer("/*STYLE*/", style, "/*SCRIPT*/", script.String(), "/*DATA*/", string(data)).Replace(skeleton), err
}

func describe(health *audit.Health) folder {
	f := folder{health, []note{}, [][2]int{}, []finding{}, nil}
	for _, file := range health.Graph.Notes {
		f.Notes = append(f.Notes, note{file.Path, graph.Label(file), escape.Text(display.Description(file)), file.Type(), body(file), file.Kind == memory.Hub, audit.IsListed(file)})
	}
	for _, link := range health.Graph.Links {
		f.Links = append(f.Links, [2]int{link.From, link.To})
	}
	for _, action := range health.Actions {
		f.Steps = append(f.Steps, action.Step)
	}
	for _, found := range health.Findings {
		places := []related{}
		for _, place := range found.Related {
			places = append(places, related{place.File.Path, escape.Text(report.RelatedPosition(found, place)), escape.Text(place.Message)})
		}
		f.Findings = append(f.Findings, finding{
			found.Rule, found.Severity.String(), found.File.Path, found.Start().Line, escape.Text(found.Message), escape.Text(found.Help),
			found.FixKind(), escape.Command(found.Command()), audit.StepFor(found), places,
		})
	}
	return f
}

func body(file *memory.File) string {
	if len(file.Blocks) == 0 {
		return ""
	}
	return strings.Join(display.Lines(file, memory.Span{Start: file.Line(file.Blocks[0].Start).Start, End: len(file.Text)}), "\n")
}
