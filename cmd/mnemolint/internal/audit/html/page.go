// Package html writes an audit as one HTML file that needs no network.
package html

import (
	_ "embed"
	"encoding/json"
	"strings"

	"mnemolint/cmd/mnemolint/internal/audit"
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
	//go:embed layout.js
	layoutScript string
	//go:embed graph.js
	graphScript string
	//go:embed page.js
	pageScript string
)

type folder struct {
	Health   *audit.Health `json:"health"`
	Notes    []note        `json:"notes"`
	Links    [][2]int      `json:"links"`
	Findings []finding     `json:"findings"`
}

type note struct {
	Path        string `json:"path"`
	Label       string `json:"label"`
	Description string `json:"description"`
	Type        string `json:"type"`
	Hub         bool   `json:"hub"`
	Listed      bool   `json:"listed"`
}

type finding struct {
	Rule     string   `json:"rule"`
	Severity string   `json:"severity"`
	Path     string   `json:"path"`
	Line     int      `json:"line"`
	Message  string   `json:"message"`
	Help     string   `json:"help"`
	Related  []string `json:"related"`
}

// Render returns the page. Notes reach it only as JSON, in which "<" is
// escaped, and the script sets them only as text.
func Render(a *audit.Audit) (string, error) {
	folders := make([]folder, len(a.Folders))
	for i, health := range a.Folders {
		folders[i] = describe(health)
	}
	data, err := json.Marshal(folders)
	return strings.NewReplacer("/*STYLE*/", style, "/*SCRIPT*/", layoutScript+graphScript+pageScript, "/*DATA*/", string(data)).Replace(skeleton), err
}

func describe(health *audit.Health) folder {
	f := folder{health, []note{}, [][2]int{}, []finding{}}
	for _, file := range health.Graph.Notes {
		description := escape.Text(strings.Join(strings.Fields(file.Description()), " "))
		f.Notes = append(f.Notes, note{file.Path, graph.Label(file), description, file.Type(), file.Kind == memory.Hub, audit.IsListed(file)})
	}
	for _, link := range health.Graph.Links {
		f.Links = append(f.Links, [2]int{link.From, link.To})
	}
	for _, found := range health.Findings {
		related := []string{}
		for _, place := range found.Related {
			related = append(related, escape.Text(report.RelatedPosition(found, place)+": "+place.Message))
		}
		f.Findings = append(f.Findings, finding{
			found.Rule, found.Severity.String(), found.File.Path, found.Start().Line, escape.Text(found.Message), escape.Text(found.Help), related,
		})
	}
	return f
}
