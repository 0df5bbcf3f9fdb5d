package report

import (
	"io"
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/lint"
	"mnemolint/lint/memory"
)

type sarifLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver sarifDriver `json:"driver"`
	} `json:"tool"`
	ColumnKind string        `json:"columnKind"`
	Results    []sarifResult `json:"results"`
}

type sarifDriver struct {
	Name    string      `json:"name"`
	Version string      `json:"version"`
	Rules   []sarifRule `json:"rules"`
}

type sarifRule struct {
	ID               string    `json:"id"`
	ShortDescription sarifText `json:"shortDescription"`
	FullDescription  sarifText `json:"fullDescription"`
	Help             sarifText `json:"help"`
	Default          struct {
		Level string `json:"level"`
	} `json:"defaultConfiguration"`
}

type sarifText struct {
	Text     string `json:"text"`
	Markdown string `json:"markdown,omitempty"`
}

type sarifResult struct {
	RuleID       string            `json:"ruleId"`
	RuleIndex    int               `json:"ruleIndex"`
	Level        string            `json:"level"`
	Message      sarifText         `json:"message"`
	Locations    []sarifLocation   `json:"locations"`
	Related      []sarifLocation   `json:"relatedLocations"`
	Fingerprints map[string]string `json:"partialFingerprints"`
}

type sarifLocation struct {
	ID       int `json:"id,omitempty"`
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region sarifRegion `json:"region"`
	} `json:"physicalLocation"`
	Message *sarifText `json:"message,omitempty"`
}

type sarifRegion struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn"`
	EndLine     int `json:"endLine"`
	EndColumn   int `json:"endColumn"`
}

var sarifLevels = map[lint.Severity]string{lint.Info: "note", lint.Warning: "warning", lint.Error: "error"}

func writeSARIF(w io.Writer, r *Report, _ Options) error {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}
	run.Tool.Driver = sarifDriver{Name: "mnemolint", Version: r.Version}
	ruleIndex := map[string]int{}
	for i, rule := range r.Rules {
		ruleIndex[rule.Name] = i
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, describeRule(rule))
	}
	for _, finding := range r.Findings {
		result := sarifResult{
			RuleID: finding.Rule, RuleIndex: ruleIndex[finding.Rule], Level: sarifLevels[finding.Severity],
			Message:      *sarifMessage(finding.Message + ". " + finding.Help),
			Locations:    []sarifLocation{locate(finding, finding.File, finding.Span)},
			Related:      []sarifLocation{},
			Fingerprints: map[string]string{"mnemolint/v1": finding.fingerprint()},
		}
		for i, related := range finding.Related[:min(len(finding.Related), mostRelatedLocations)] {
			location := locate(finding, related.File, memory.Span{Start: related.Offset, End: related.Offset})
			location.ID = i + 1
			location.Message = sarifMessage(related.Message)
			result.Related = append(result.Related, location)
		}
		run.Results = append(run.Results, result)
	}
	return escape.JSON(w, sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}

func describeRule(rule lint.Rule) sarifRule {
	_, what, _ := strings.Cut(rule.Page, "## What it reports\n\n")
	what, _, _ = strings.Cut(what, "\n\n")
	described := sarifRule{
		ID:               rule.Name,
		ShortDescription: sarifText{Text: rule.Summary},
		FullDescription:  sarifText{Text: strings.ReplaceAll(what, "\n", " ")},
		Help:             sarifText{Text: rule.Page, Markdown: rule.Page},
	}
	described.Default.Level = sarifLevels[rule.Severity]
	return described
}

// sarifEscapes keeps brackets from being read as a link, and braces as a placeholder.
var sarifEscapes = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func sarifMessage(text string) *sarifText {
	return &sarifText{Text: sarifEscapes.Replace(escape.Text(text))}
}

func locate(finding Finding, file *memory.File, span memory.Span) sarifLocation {
	start := file.Position(span.Start)
	end := file.Position(span.End)
	uri := url.URL{Path: finding.ciPath(file)}
	if path.IsAbs(uri.Path) || filepath.IsAbs(uri.Path) {
		uri.Scheme = "file"
		uri.Path = "/" + strings.TrimPrefix(uri.Path, "/")
	}
	var location sarifLocation
	location.Physical.Artifact.URI = uri.String()
	location.Physical.Region = sarifRegion{start.Line, start.Column, end.Line, end.Column}
	return location
}

// mostRelatedLocations is how many related locations GitHub shows for a result. It rejects a file
// with over 1,000 in one result.
const mostRelatedLocations = 100
