package audit

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/display"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/lint/wording"
)

const (
	screenWidth = 100
	labelWidth  = 13
	barWidth    = 20
)

type screen struct {
	io.Writer
	display.Palette
}

// WriteScreens prints one screen for each folder.
func (a *Audit) WriteScreens(w io.Writer, palette display.Palette) {
	for i, health := range a.Folders {
		if i > 0 {
			fmt.Fprintln(w)
		}
		screen{w, palette}.folder(health)
	}
}

func (s screen) folder(h *Health) {
	fmt.Fprintf(s, "%s  %s, %s, %s\n\n", s.Bold(escape.Path(h.Path)),
		wording.Count(h.Notes, "note"), wording.Count(h.Errors, "error"), wording.Count(h.Warnings, "warning"))
	s.list("Types", h.typeCounts())
	s.index(h.Index)
	if h.Notes > 0 {
		s.share("Listed", h.Listed, "")
		s.share("In sight", h.InSight, " can be seen from the index itself")
		s.share("Linked", h.Linked, "")
		s.share("One fact", h.SingleFact, "")
		s.islands(h)
		s.extremes(h)
		s.list("Stale", h.Stale)
	}
	for i, group := range h.HubGroups[:min(len(h.HubGroups), 3)] {
		s.list(labelOnce("Hub ideas", i), []string{
			fmt.Sprintf("%s: %d notes around %s", group.Name, len(group.Notes), group.Centre),
		})
	}
	if len(h.HubGroups) > 0 {
		s.row("", s.Faint("--html and --format json name the notes of each"))
	}
	s.remarks(h.Remarks)

	if len(h.Actions) == 0 {
		fmt.Fprintln(s, "\n"+s.Good("Nothing to do."))
		return
	}
	fmt.Fprintln(s, "\n"+s.Bold("Do first"))
	for i, action := range h.Actions {
		if action.ByHand {
			action.Summary += ", by hand. This shows where:"
		}
		fmt.Fprintf(s, "  %d. %s\n     %s\n", i+1, action.Summary, s.Faint(action.Command))
	}
	fmt.Fprintf(s, "\nAll of it in one plan: %s\n", s.Bold(h.PlanCommand))
}

func (s screen) row(label, text string) { fmt.Fprintf(s, "  %-*s%s\n", labelWidth-2, label, text) }

func labelOnce(label string, row int) string {
	if row > 0 {
		return ""
	}
	return label
}

// list prints as many items as fit on a line, and counts the rest.
func (s screen) list(label string, items []string) {
	if len(items) == 0 {
		return
	}
	const roomForCount = len(" and 9999 more")
	line := display.Clip(escape.Text(items[0]), screenWidth-labelWidth-roomForCount)
	for i, item := range items[1:] {
		longer := line + ", " + escape.Text(item)
		if display.Width(longer) > screenWidth-labelWidth-roomForCount {
			line += s.Faint(fmt.Sprintf(" and %d more", len(items)-1-i))
			break
		}
		line = longer
	}
	s.row(label, line)
}

func (h *Health) typeCounts() []string {
	var counts []string
	commonestFirst := func(a, b string) int {
		return cmp.Or(h.Types[b]-h.Types[a], strings.Compare(a, b))
	}
	for _, noteType := range slices.SortedFunc(maps.Keys(h.Types), commonestFirst) {
		counts = append(counts, fmt.Sprintf("%d %s", h.Types[noteType], cmp.Or(noteType, "without a type")))
	}
	if h.Hubs > 0 {
		counts = append(counts, wording.Count(h.Hubs, "hub"))
	}
	return counts
}

func (s screen) bar(share float64, trouble lint.Severity) string {
	cells := min(barWidth, int(share*barWidth))
	filled := s.Good(strings.Repeat("█", cells))
	if trouble > 0 {
		filled = s.Severity(trouble, strings.Repeat("█", cells))
	}
	return fmt.Sprintf("%s%s %3d%%", filled, s.Faint(strings.Repeat("░", barWidth-cells)), percent(share))
}

// percent rounds down, so that 100% means all. The small addend stops floating-point error from
// turning 29 of 100 into 28%.
func percent(share float64) int { return int(100*share + 1e-9) }

func (s screen) index(index IndexUsage) {
	if !index.Readable {
		s.row("Index", s.Severity(lint.Error, "missing or unreadable"))
		return
	}
	var trouble lint.Severity
	if index.CutLine > 0 {
		trouble = lint.Error
	} else if index.Used() > memory.CrowdedShare {
		trouble = lint.Warning
	}
	s.row("Index", fmt.Sprintf("%s  %d of %d lines, %d of %d characters", s.bar(index.Used(), trouble), index.Lines,
		index.MaxLines, index.Units, index.MaxUnits))
	if index.CutLine > 0 {
		s.row("", s.Severity(lint.Error, fmt.Sprintf("not loaded from line %d on", index.CutLine)))
		s.list("Not loaded", index.Lost)
	}
}

func (s screen) share(label string, share Share, meaning string) {
	if share.Of == 0 {
		s.row(label, s.Faint("not judged"))
		return
	}
	var trouble lint.Severity
	if share.Count < share.Of {
		trouble = lint.Warning
	}
	passing := share.Count - share.Ignored
	text := fmt.Sprintf("%s  %d of %d%s", s.bar(float64(passing)/float64(share.Of), trouble), passing,
		share.Of, meaning)
	if share.Ignored > 0 {
		text += fmt.Sprintf(", and %d more only because the rule is ignored there", share.Ignored)
	}
	s.row(label, text)
}

func (s screen) islands(h *Health) {
	var sizes, cutOff []string
	alone := 0
	for i, island := range h.Islands {
		if len(island) == 1 {
			alone++
		} else {
			sizes = append(sizes, fmt.Sprint(len(island)))
		}
		if i > 0 {
			cutOff = append(cutOff, island...)
		}
	}
	const mostSizes = 6
	text := wording.Count(h.Links, "link")
	if len(sizes) > 0 {
		text += fmt.Sprintf("; %s of %s notes", wording.Count(len(sizes), "island"),
			strings.Join(sizes[:min(len(sizes), mostSizes)], ", "))
	}
	if len(sizes) > mostSizes {
		text += " or fewer"
	}
	if alone > 0 {
		text += "; " + wording.Count(alone, "note") + " alone"
	}
	s.row("Graph", text)
	if len(sizes) > 0 {
		if len(cutOff) > 0 {
			cutOff[0] = "no link joins the largest island to " + cutOff[0]
		}
		s.list("", cutOff)
	}
}

func (s screen) extremes(h *Health) {
	for i, note := range h.Largest[:min(len(h.Largest), 2)] {
		s.list(labelOnce("Largest", i), []string{
			fmt.Sprintf("%-12s%s", fmt.Sprintf("%.1f KB", float64(note.Bytes)/1000), note.Path),
		})
	}
	if h.undated {
		s.row("Oldest", s.Faint("cannot tell: every file is dated "+h.Oldest[0].Date))
		return
	}
	for i, note := range h.Oldest[:min(len(h.Oldest), 2)] {
		s.list(labelOnce("Oldest", i), []string{note.Date + "  " + note.Path})
	}
}

func (s screen) remarks(remarks []Remark) {
	for _, remark := range remarks {
		fmt.Fprintf(s, "  %s %s\n", s.Severity(lint.Warning, "!"), escape.Text(remark.Message))
		if remark.Draft != "" {
			fmt.Fprintln(s, "    draft: "+escape.Text(remark.Draft))
		}
	}
}
