package audit

import (
	"cmp"
	"slices"
	"time"

	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/graph"
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/cmd/mnemolint/internal/review"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

const listLength = 5

// Examine audits a folder. It also counts the findings that a baseline hides, and adds a remark about them. command
// returns the command line that runs mnemolint on the folder with the given arguments.
func Examine(w *workspace.Workspace, folder *workspace.Loaded, command func(flags string) string) *Health {
	linter := folder.Linter
	ignored := map[string]int{}
	linter.OnIgnored = func(finding lint.Finding) { ignored[finding.Rule]++ }
	outcome, err := w.Check(folder.With(linter))
	var r report.Report
	r.Add(folder, outcome.All, nil)
	h := &Health{
		Path: folder.Path, Notes: len(folder.Model.Notes), Types: map[string]int{}, Index: measure(folder.Model),
		Islands: [][]string{}, Stale: []string{}, Remarks: []Remark{}, Graph: graph.New(folder.Model),
		Findings: r.Findings, Files: folder.Model.Files,
	}
	h.Dir = folder.Abs()
	h.Links = len(h.Graph.Links)
	for _, island := range h.Graph.Islands() {
		h.Islands = append(h.Islands, h.paths(island))
	}
	for _, finding := range h.Findings {
		switch finding.Severity {
		case lint.Error:
			h.Errors++
		case lint.Warning:
			h.Warnings++
		default:
			h.Infos++
		}
	}
	projects := claude.ProjectsOf(folder.Abs())
	if len(projects) > 1 {
		h.Remarks = append(h.Remarks, Remark{
			Kind:    "shared-key",
			Message: wording.List(projects, "and") + " have the same key, so sessions in any of them share this folder",
			Certain: true,
		})
	}
	for _, finding := range h.Findings {
		if finding.Rule == "path-gone" || finding.Rule == "name-gone" {
			h.Stale = slices.Compact(append(h.Stale, finding.File.Path))
		}
	}
	if err != nil {
		h.Remarks = append(h.Remarks, Remark{Kind: "baseline", Message: err.Error(), Certain: true})
	} else if outcome.Known > 0 {
		h.Remarks = append(h.Remarks, Remark{
			Kind: "baseline",
			Message: wording.Count(outcome.Known,
				"finding") + " counted here would be hidden from a check by the baseline",
			Certain: true,
		})
	}
	seen, _ := review.Open(w, folder)
	if seen != nil && len(seen.Changes) > 0 {
		h.Waiting = map[string]string{}
		for _, change := range seen.Changes {
			h.Waiting[change.Path] = change.Kind
		}
		h.Remarks = append(h.Remarks, Remark{
			Kind:    "review",
			Message: "not yet seen: " + wording.Count(len(seen.Changes), "change") + "; run " + command("review"),
			Certain: true,
		})
	}
	h.countNotes(folder, ignored)
	h.rankNotes(folder)
	h.HubGroups = h.proposeHubs(edit.NewEditor(folder.Model, edit.Options{Types: folder.Config.Types()}))
	h.PlanCommand = command("plan")
	h.Actions = h.chooseActions(w.Rules, command)
	return h
}

func measure(folder *memory.Folder) IndexUsage {
	budget := folder.Budget()
	index := IndexUsage{
		Readable: !folder.Index.Missing && folder.Index.Err == nil, Lost: []string{},
		Lines: budget.Lines, MaxLines: memory.MaxIndexLines, Units: budget.Units, MaxUnits: memory.MaxIndexUnits,
	}
	if budget.Cut >= 0 {
		index.CutLine = folder.Index.Position(budget.Cut).Line
	}
	for _, note := range slices.Concat(budget.Hidden, budget.Lost) {
		index.Lost = append(index.Lost, note.Path)
	}
	return index
}

func (h *Health) paths(positions []int) []string {
	paths := make([]string, len(positions))
	for i, position := range positions {
		paths[i] = h.Graph.Notes[position].Path
	}
	return paths
}

// IsListed reports whether a note is listed, or needs no entry.
func IsListed(note *memory.File) bool { return note.Listed || note.Pinned() || note.Retired() }

func (h *Health) countNotes(folder *workspace.Loaded, ignored map[string]int) {
	ordinary := 0
	for _, note := range folder.Model.Notes {
		h.Listed.Of++
		if IsListed(note) {
			h.Listed.Count++
		}
		if note.Kind == memory.Hub {
			h.Hubs++
			continue
		}
		h.Types[note.Type()]++
		if note.Err == nil && !note.Retired() {
			ordinary++
		}
	}
	judged := ordinary - len(h.of("note-empty"))
	// A rule that is turned off has checked no notes, so its share is empty.
	without := func(name string) Share {
		if !slices.ContainsFunc(folder.Linter.Active(), func(rule lint.Rule) bool { return rule.Name == name }) {
			return Share{}
		}
		return Share{Count: judged - len(h.of(name)), Of: judged, Ignored: ignored[name]}
	}
	h.SingleFact = without("note-multi-fact")
	if h.Notes > 1 {
		h.Linked = without("note-unlinked")
	}
	h.InSight = inSight(folder.Model)
}

func (h *Health) of(rule string) []report.Finding {
	return slices.DeleteFunc(slices.Clone(h.Findings), func(finding report.Finding) bool {
		return finding.Rule != rule
	})
}

func (h *Health) rankNotes(folder *workspace.Loaded) {
	h.Largest = []Size{}
	h.Oldest = []Age{}
	for _, note := range folder.Model.Notes {
		if note.Err != nil {
			continue
		}
		h.Largest = append(h.Largest, Size{note.Path, len(note.Source())})
		when, source := folder.Witness.LastChange(note)
		h.Oldest = append(h.Oldest, Age{note.Path, when.Format(time.DateOnly), source})
	}
	slices.SortStableFunc(h.Largest, func(a, b Size) int { return b.Bytes - a.Bytes })
	slices.SortStableFunc(h.Oldest, func(a, b Age) int { return cmp.Compare(a.Date, b.Date) })
	h.undated = len(h.Oldest) > 1 && h.Oldest[0].Date == h.Oldest[len(h.Oldest)-1].Date && h.Oldest[0].Source == "file"
	h.Largest = h.Largest[:min(len(h.Largest), listLength)]
	h.Oldest = h.Oldest[:min(len(h.Oldest), listLength)]
}

func inSight(folder *memory.Folder) (share Share) {
	budget := folder.Budget()
	seen := map[*memory.File]bool{}
	for _, entry := range folder.Index.Entries {
		if (budget.Cut < 0 || entry.Start < budget.Cut) && !slices.Contains(budget.Hidden, entry.To) {
			seen[entry.To] = true
		}
	}
	for _, note := range folder.Notes {
		if note.Kind == memory.Note && !note.Retired() {
			share.Of++
			if seen[note] || note.Pinned() {
				share.Count++
			}
		}
	}
	return share
}
