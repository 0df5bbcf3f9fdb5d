package workspace

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/baseline"
	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/lint"
)

// BaselineOf returns the file of the baseline that applies to a folder, or "".
func (w *Workspace) BaselineOf(folder *Loaded) string {
	switch {
	case w.NoBaseline:
	case w.Baseline != "":
		return w.Abs(w.Baseline)
	case folder.Config.Baseline != "":
		return folder.Config.Abs(folder.Config.Baseline)
	}
	return ""
}

// ReadBaseline parses a baseline, and also returns its raw content. A file named on the command
// line may be outside the view.
func (w *Workspace) ReadBaseline(file string, named bool) (known baseline.Baseline, content []byte, err error) {
	content, err = w.ReadFile(file, named)
	if err != nil {
		return nil, nil, fmt.Errorf("baseline: %w", err)
	}
	known, err = baseline.Parse(content)
	if err != nil {
		return nil, nil, fmt.Errorf("baseline %s: %w", w.Display(file), err)
	}
	return known, content, nil
}

// hideKnown drops the findings that are in the baseline. stale counts the entries that are no longer needed.
func (w *Workspace) hideKnown(folder *Loaded, findings []lint.Finding) (shown []lint.Finding, stale int, err error) {
	file := w.BaselineOf(folder)
	if file == "" {
		return findings, 0, nil
	}
	known, _, err := w.ReadBaseline(file, w.Baseline != "")
	if err != nil {
		return nil, 0, err
	}
	shown, unused := baseline.Hide(findings, known[folder.BaselineKey(file)], baseline.RowFor)
	return shown, len(unused) - len(folder.Unchecked(unused)), nil
}

// Unchecked returns the baseline rows of the rules that did not run.
func (f *Loaded) Unchecked(entries []baseline.Row) []baseline.Row {
	active := f.Linter.Active()
	return slices.DeleteFunc(slices.Clone(entries), func(entry baseline.Row) bool {
		return slices.ContainsFunc(active, func(rule lint.Rule) bool { return rule.Name == entry.Rule })
	})
}

// BaselineKey returns the folder's key in a baseline: its path relative to the baseline's directory, or to the
// repository's root if the baseline is outside it. Both are the same in every checkout.
func (f *Loaded) BaselineKey(file string) string {
	dir := vfs.Resolve(filepath.Dir(file))
	folder := vfs.Resolve(f.Abs())
	top, found := vfs.Disk(folder).Repository()
	if found {
		_, inside := vfs.Within(top.Abs(), dir)
		if !inside {
			dir = top.Abs()
		}
	}
	if key, beneath := vfs.Within(dir, f.Abs()); beneath {
		return key
	}
	key, _ := vfs.Within(dir, folder)
	return key
}

// CustomaryBaseline is the name that the command suggests for a baseline.
const CustomaryBaseline = ".mnemolint-baseline.json"

// UnusedBaseline returns the path of a baseline file that is not being applied, or "". It looks for "baseline" in the
// file names of the working directory, the folder and the repository's root.
func (w *Workspace) UnusedBaseline(folder *Loaded) string {
	if w.BaselineOf(folder) != "" {
		return ""
	}
	for _, dir := range []string{w.Dir, folder.Abs(), claude.ProjectAt(w.Dir).Root} {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			file := filepath.Join(dir, entry.Name())
			if entry.Type().IsRegular() && strings.Contains(entry.Name(), "baseline") && filepath.Ext(file) == ".json" {
				content, _ := os.ReadFile(file)
				known, err := baseline.Parse(content)
				if err == nil && len(known[folder.BaselineKey(file)]) > 0 {
					return file
				}
			}
		}
	}
	return ""
}
