// Package baseline records known findings, so that only new ones are reported.
package baseline

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/lint"
)

const version = 1

// ErrNewer marks a baseline that a later release wrote.
var ErrNewer = errors.New("upgrade mnemolint")

// Baseline maps the path of each folder to its recorded findings.
type Baseline map[string][]Row

// Row stands for one finding. It holds no position, so it survives edits.
type Row struct {
	File  string `json:"file"`
	Rule  string `json:"rule"`
	About string `json:"about,omitempty"`
}

// RowFor returns the baseline row that matches a finding.
func RowFor(finding lint.Finding) Row {
	return Row{stored(finding.File.Path), finding.Rule, about(finding.Subject)}
}

func about(subject string) string {
	const longest = 120
	if len(subject) > longest {
		return fmt.Sprintf("sha256:%.12x", sha256.Sum256([]byte(subject)))
	}
	return stored(subject)
}

// stored normalises text for the baseline file. JSON cannot hold invalid UTF-8, and macOS may use
// another Unicode normal form.
func stored(text string) string { return norm.NFC.String(strings.ToValidUTF8(text, "\ufffd")) }

// Renamed returns the row with renamed paths updated. subject is the finding's Subject, which may
// list note paths, one on each line.
func (e Row) Renamed(subject string, newPaths map[string]string) Row {
	e.File = stored(cmp.Or(newPaths[e.File], newPaths[norm.NFD.String(e.File)], e.File))
	names := strings.Split(subject, "\n")
	for i, name := range names {
		names[i] = cmp.Or(newPaths[name], name)
	}
	if strings.Join(names, "\n") != subject {
		slices.Sort(names)
		e.About = about(strings.Join(names, "\n"))
	}
	return e
}

// Hide removes the findings that match a row, one finding for each row. It also returns the rows that matched nothing.
func Hide(
	findings []lint.Finding, entries []Row, identify func(lint.Finding) Row,
) (shown []lint.Finding, unused []Row) {
	left := map[Row]int{}
	for _, entry := range entries {
		left[entry]++
	}
	take := func(entry Row) bool {
		found := left[entry] > 0
		if found {
			left[entry]--
		}
		return found
	}
	shown = slices.DeleteFunc(slices.Clone(findings), func(finding lint.Finding) bool {
		return take(identify(finding))
	})
	shown = slices.DeleteFunc(shown, func(finding lint.Finding) bool {
		return slices.ContainsFunc(finding.FormerSubjects, func(subject string) bool {
			finding.Subject = subject
			return take(identify(finding))
		})
	})
	return shown, slices.DeleteFunc(slices.Clone(entries), func(entry Row) bool { return !take(entry) })
}

// Parse reads a baseline file.
func Parse(content []byte) (Baseline, error) {
	var file struct {
		Version json.Number `json:"version"`
		Folders Baseline    `json:"folders"`
	}
	content, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if err == nil {
		err = json.Unmarshal(content, &file)
	}
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if ok {
		line := 1 + bytes.Count(content[:min(int(syntax.Offset), len(content))], []byte("\n"))
		return nil, fmt.Errorf("line %d: not valid JSON: %w", line, err)
	}
	written, _ := file.Version.Float64()
	switch {
	case written > version:
		return nil, fmt.Errorf("it has format version %s, and this release reads up to %d; %w", file.Version,
			version, ErrNewer)
	case err != nil || written < 1 || file.Folders == nil:
		return nil, errors.New(`not a mnemolint baseline: it needs "version" and a map of "folders"`)
	}
	for folder, entries := range file.Folders {
		if slices.ContainsFunc(entries, func(entry Row) bool { return entry.File == "" || entry.Rule == "" }) {
			return nil, fmt.Errorf(`an entry of %q lacks its "file" or its "rule"`, folder)
		}
	}
	return file.Folders, nil
}

// Encode writes the baseline sorted, with one finding on each line.
func (b Baseline) Encode() string {
	var folders []string
	for _, folder := range slices.Sorted(maps.Keys(b)) {
		var lines []string
		for _, entry := range slices.SortedFunc(slices.Values(b[folder]), compare) {
			line := fmt.Sprintf(`      {"file": %s, "rule": %s`, quote(entry.File), quote(entry.Rule))
			if entry.About != "" {
				line += `, "about": ` + quote(entry.About)
			}
			lines = append(lines, line+"}")
		}
		if len(lines) > 0 {
			folders = append(folders, fmt.Sprintf("\n    %s: [\n%s\n    ]", quote(folder), strings.Join(lines, ",\n")))
		}
	}
	return fmt.Sprintf("{\n  \"version\": %d,\n  \"folders\": {%s\n  }\n}\n", version, strings.Join(folders, ","))
}

func compare(a, b Row) int {
	return cmp.Or(strings.Compare(a.File, b.File), strings.Compare(a.Rule, b.Rule), strings.Compare(a.About, b.About))
}

func quote(text string) string {
	var quoted strings.Builder
	// Encoding a string into a strings.Builder cannot fail.
	_ = escape.JSON(&quoted, text)
	return strings.TrimSuffix(quoted.String(), "\n")
}
