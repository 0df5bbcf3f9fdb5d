// Package html writes an audit as one HTML file that needs no network.
package html

import (
	"embed"
	"encoding/json"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/audit"
	"mnemolint/cmd/mnemolint/internal/display"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/graph"
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/cmd/mnemolint/internal/review"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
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
	Health *audit.Health `json:"health"`
	Notes  []note        `json:"notes"`
	// Others holds the files that are not notes, such as the index.
	Others   []note    `json:"others"`
	Links    [][2]int  `json:"links"`
	Findings []finding `json:"findings"`
	// Steps holds Action.Step for each of Health.Actions, in the same order.
	Steps []string `json:"steps"`
	// Removed holds the paths of the notes whose removal waits for review.
	Removed []string `json:"removed"`
	// PlanHeader is the start of a plan for this folder, and PlanFile the name to save it under.
	PlanHeader string `json:"planHeader"`
	PlanFile   string `json:"planFile"`
}

type note struct {
	Path        string `json:"path"`
	Label       string `json:"label"`
	Description string `json:"description"`
	Type        string `json:"type"`
	Source      string `json:"source"`
	HTML        string `json:"html"`
	// The search reads HeaderValues in place of the first HeaderLines lines of Source.
	HeaderLines  int      `json:"headerLines"`
	HeaderValues []string `json:"headerValues"`
	// Targets maps each link target, as written, to the path of the file that it resolves to.
	Targets map[string]string `json:"targets"`
	Waiting string            `json:"waiting"`
	Hub     bool              `json:"hub"`
	Listed  bool              `json:"listed"`
}

type finding struct {
	Rule     string    `json:"rule"`
	Severity string    `json:"severity"`
	Path     string    `json:"path"`
	Line     int       `json:"line"`
	Message  string    `json:"message"`
	Help     string    `json:"help"`
	Fix      string    `json:"fix"`
	Step     string    `json:"step"`
	Related  []related `json:"related"`
	Offers   []offer   `json:"offers"`
}

type related struct {
	Path     string `json:"path"`
	Position string `json:"position"`
	Message  string `json:"message"`
}

// render returns the page. Note text is embedded only as JSON with "<" escaped. The script inserts it either as plain
// text or as the HTML that the rendered function produced.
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
	return strings.NewReplacer("/*STYLE*/", style, "/*SCRIPT*/", script.String(), "/*DATA*/", string(data)).
		Replace(skeleton), err
}

func describe(health *audit.Health) folder {
	f := folder{
		Health: health, Notes: []note{}, Others: []note{}, Links: [][2]int{}, Findings: []finding{},
		Removed: []string{},
		// The path is absolute, so that the plan works from wherever the browser saves it.
		PlanHeader: strings.Join(plan.Header(filepath.ToSlash(health.Dir)), "\n"), PlanFile: planFileFor(health.Dir),
	}
	for _, path := range slices.Sorted(maps.Keys(health.Waiting)) {
		if health.Waiting[path] == review.Removed {
			f.Removed = append(f.Removed, escape.Text(path))
		}
	}
	shown := map[*memory.File]bool{}
	for _, file := range health.Graph.Notes {
		f.Notes = append(f.Notes, describeFile(file, health))
		shown[file] = true
	}
	for _, file := range health.Files {
		if !shown[file] {
			f.Others = append(f.Others, describeFile(file, health))
		}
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
			places = append(places, related{
				place.File.Path, escape.Text(report.RelatedPosition(found, place)), escape.Text(place.Message),
			})
		}
		f.Findings = append(f.Findings, finding{
			found.Rule, found.Severity.String(), found.File.Path, found.Start().Line, escape.Text(found.Message),
			escape.Text(found.Help),
			found.FixKind(), audit.StepFor(found), places, offersFor(found),
		})
	}
	return f
}

func describeFile(file *memory.File, health *audit.Health) note {
	n := note{
		Path: file.Path, Label: graph.Label(file), Description: escape.Text(display.Description(file)),
		Type:    file.Type(),
		Targets: map[string]string{}, Waiting: health.Waiting[file.Path], Hub: file.Kind == memory.Hub,
		Listed: audit.IsListed(file),
	}
	lines := display.Lines(file, memory.Span{End: len(file.Text)})
	header := strings.Count(file.Text[:file.Frontmatter.End], "\n")
	n.Source = strings.Join(lines, "\n")
	n.HeaderLines = header
	n.HeaderValues = headerValues(file)
	firstUnloaded := len(lines)
	if file.Kind == memory.Index && health.Index.CutLine > 0 {
		firstUnloaded = health.Index.CutLine - 1
	}
	n.HTML = rendered(lines[min(header, len(lines)):], max(0, firstUnloaded-header))
	for _, link := range file.Links {
		if link.To != nil {
			n.Targets[link.Target] = link.To.Path
		}
	}
	return n
}

// headerValues returns what a file's header says, without its keys and without Claude Code's bookkeeping.
func headerValues(file *memory.File) []string {
	values := []string{}
	for _, field := range file.Frontmatter.Fields {
		if field.Key != "metadata" && !edit.IsBookkeeping(field.Key) {
			values = append(values, display.Lines(file, field.ValueSpan)...)
		}
	}
	return values
}
