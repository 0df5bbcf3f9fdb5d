package changes

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"mnemolint/cmd/mnemolint/internal/baseline"
	"mnemolint/cmd/mnemolint/internal/store"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
	"mnemolint/lint/wording"
)

// WriteBaseline records findings in a file. It keeps the file's rows for other folders and for rules that did not run.
func WriteBaseline(w *workspace.Workspace, named string, findings map[*workspace.Loaded][]lint.Finding) error {
	file := w.Abs(named)
	old, err := os.ReadFile(file)
	missing := errors.Is(err, fs.ErrNotExist)
	if err != nil && !missing {
		return fmt.Errorf("baseline: %w", w.Explain(vfs.Disk(file), err))
	}
	known, err := baseline.Parse(old)
	switch {
	case err == nil:
	case errors.Is(err, baseline.ErrNewer):
		return fmt.Errorf("%s is left alone: %w", w.Display(file), err)
	case len(old) == 0 || isBrokenBaseline(file, string(old)):
		known = baseline.Baseline{}
	default:
		return fmt.Errorf("%s was not overwritten: it exists and is not a baseline", w.Display(file))
	}
	for folder, found := range findings {
		key := folder.BaselineKey(file)
		known[key] = folder.Unchecked(known[key])
		for _, finding := range found {
			known[key] = append(known[key], baseline.RowFor(finding))
		}
	}
	if err := store.Do(store.Write{
		Path: vfs.Resolve(file), Before: string(old), After: known.Encode(), Create: missing,
	}); err != nil {
		return fmt.Errorf("cannot write %w", explain(w, err))
	}
	return nil
}

// isBrokenBaseline reports whether an unparsable file is a damaged baseline, which may be
// replaced, and not some other file.
func isBrokenBaseline(file, content string) bool {
	return strings.Contains(filepath.Base(file), "baseline.json") ||
		strings.Contains(content, `"version"`) && strings.Contains(content, `"folders"`)
}

// followInBaseline updates the baseline's rows for the notes that were renamed.
func (p *Pending) followInBaseline(moved map[string]string) error {
	maps.DeleteFunc(moved, func(_, now string) bool { return now == "" })
	if len(moved) == 0 {
		return nil
	}
	w := p.workspace
	file := cmp.Or(w.BaselineOf(p.Folder), w.UnusedBaseline(p.Folder))
	if file == "" {
		return nil
	}
	known, content, err := w.ReadBaseline(file, true)
	if err != nil {
		return err
	}
	// The baseline stores a long subject only as a hash, so the full subject is taken from the finding.
	subjects := map[baseline.Row]string{}
	linter := p.Folder.Only(func(rule lint.Rule) bool { return !rule.Traits.Has(lint.Slow) }).Linter
	for _, finding := range linter.Check(p.Folder.Model) {
		subjects[baseline.RowFor(finding)] = finding.Subject
	}
	entries := known[p.Folder.BaselineKey(file)]
	followed := 0
	for i, entry := range entries {
		entries[i] = entry.Renamed(cmp.Or(subjects[entry], entry.About), moved)
		if entries[i] != entry {
			followed++
		}
	}
	if followed > 0 {
		p.Writes = append(p.Writes, store.Write{
			Path: vfs.Resolve(file), Before: string(content), After: known.Encode(),
		})
		p.Account = append(p.Account, fmt.Sprintf("Updated %s of %s.", wording.Count(followed, "row"), w.Display(file)))
	}
	return nil
}
