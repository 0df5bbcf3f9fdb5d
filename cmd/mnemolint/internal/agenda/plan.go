package agenda

import (
	"fmt"
	"io"
	"strings"

	"mnemolint/cmd/mnemolint/internal/display"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/report"
	"mnemolint/cmd/mnemolint/internal/workspace"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
	"mnemolint/lint/wording"
)

// Bounds limits the size of a printed plan.
type Bounds struct{ Tasks, Characters int }

// WritePlan prints the first tasks as a plan, grouped by note. more is the command that prints all tasks. Explanations
// start with "##" and drafts with "# ", so removing "# " never turns an explanation into a step.
func WritePlan(w io.Writer, folder *workspace.Loaded, tasks []Task, bounds Bounds, more string) {
	const roomForEnds, roomForHeading = 2000, 450
	var order []*memory.File
	groups := map[*memory.File][]Task{}
	shown, size := 0, roomForEnds
	for _, task := range tasks[:min(len(tasks), bounds.Tasks)] {
		size += roomForHeading + len(task.text())
		if size > bounds.Characters && shown > 0 {
			break
		}
		shown++
		if groups[task.Note] == nil {
			order = append(order, task.Note)
		}
		groups[task.Note] = append(groups[task.Note], task)
	}
	fmt.Fprintf(w, `## A plan for %s, the worst first. It covers %s of %s.
## Uncommented steps are safe to apply. A step behind "# " is a draft: reword it and remove the "# ", or leave it.
## See the change with: mnemolint apply --diff FILE. Make it with: mnemolint apply FILE. One undo takes it back.
%s
`, comment(escape.Text(folder.Path)), wording.Number(len(Findings(tasks[:shown]))),
		wording.Count(len(Findings(tasks)), "finding"), strings.Join(plan.Header(folder.Path), "\n"))
	for _, note := range order {
		fmt.Fprintf(w, "\n  ## ── %s ──\n", comment(groups[note][0].Heading()))
		if note != nil && display.Description(note) != "" {
			fmt.Fprintf(w, "  ## %s\n", comment(Gist(note)))
		}
		for i, task := range groups[note] {
			if i > 0 {
				fmt.Fprintln(w)
			}
			fmt.Fprint(w, task.text())
		}

	}
	left := Findings(tasks[shown:])
	if left != nil {
		fmt.Fprintf(w, "\n## Left over: %s.\n## Plan again after this one, or see them all: %s\n", report.Tally(left),
			comment(more))
	} else {
		fmt.Fprintln(w, "\n## Nothing is left over.")
	}
}

// comment shortens a line, and removes the characters that YAML rejects even in a comment.
func comment(line string) string {
	const longest = 220
	return wording.Shorten(strings.NewReplacer("\ufffe", "?", "\uffff", "?", "\ufeff", "").Replace(line), longest)
}

func (t Task) text() string {
	var text strings.Builder
	for _, line := range t.Evidence() {
		text.WriteString("  ## " + comment(line) + "\n")
	}
	if len(t.Proposals) == 0 {
		text.WriteString("  ## There is no automatic step for this: fix it by hand.\n")
	}
	for i, proposal := range t.Proposals {
		if i > 0 && t.IsSure() {
			break
		}
		if i > 0 && plan.Verb(proposal.Step) != plan.Verb(t.Proposals[i-1].Step) {
			text.WriteString("  ## or\n")
		}
		indent := "  "
		if proposal.Draft {
			indent += "# "
		}
		for _, line := range plan.YAML(proposal.Step) {
			text.WriteString(indent + line + "\n")
		}
	}

	return text.String()
}
