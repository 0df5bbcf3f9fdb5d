package tidy

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/clipperhouse/displaywidth"

	"mnemolint/cmd/mnemolint/internal/agenda"
	"mnemolint/cmd/mnemolint/internal/changes"
	"mnemolint/cmd/mnemolint/internal/display"
	"mnemolint/cmd/mnemolint/internal/escape"
	"mnemolint/cmd/mnemolint/internal/terminal"
	"mnemolint/lint"
	"mnemolint/lint/edit"
	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
	"mnemolint/lint/wording"
)

// card is a task on the screen.
type card struct {
	agenda.Task
	chosen  int
	settled bool
}

func (c *card) proposal() plan.Proposal { return c.Proposals[c.chosen] }

func (k *walk) show(c *card, limit int) {
	done := len(k.applied) + k.skipped
	total := min(limit, done+len(k.queue))
	position := fmt.Sprintf("── %d of %d ", done+1, total)
	more := done + len(k.queue) - total
	if more > 0 {
		position += fmt.Sprintf("(%d more are left for later) ", more)
	}
	fmt.Fprintf(k, "\n%s\n%s\n", k.Faint(displaywidth.TruncateString(position+strings.Repeat("─", k.Width()),
		k.Width()-1, "")), k.Bold(c.Heading()))
	if c.Note != nil && display.Description(c.Note) != "" {
		fmt.Fprintln(k, k.Faint(k.clip(agenda.Gist(c.Note))))
	}
	for _, line := range c.Evidence() {
		if strings.HasPrefix(line, "│") {
			line = k.clip(line)
		}
		fmt.Fprintln(k, line)
	}
	fmt.Fprintln(k)
	for i, proposal := range c.Proposals {
		label := "sure "
		if proposal.Draft {
			label = "draft"
		}
		if len(c.Proposals) > 1 {
			label = fmt.Sprintf("[%d] %s", i+1, label)
		}
		for _, line := range plan.YAML(proposal.Step) {
			line = k.clip(label + " " + line)
			if i == c.chosen {
				fmt.Fprintln(k, k.Good(line))
			} else {
				fmt.Fprintln(k, k.Faint(line))
			}
			label = strings.Repeat(" ", len(label))
		}
	}
}

func (k *walk) clip(line string) string { return display.Clip(line, k.Width()-1) }

// word lets the user edit a draft's text, shows the resulting change, and writes it on Enter.
func (k *walk) word(c *card) error {
	step, err := k.reword(c.proposal().Step)
	if err != nil {
		return err
	}
	// Keep the edited text, in case the step is rejected and the user tries again.
	c.Proposals[c.chosen].Step = step
	change, err := changes.Prepare(k.workspace, k.folder, step)
	if err != nil {
		return err
	}
	k.preview(change)
	if key, err := k.Key(k.Bold("[Enter]") + " apply  " + k.Bold("[any other key]") + " go back > "); err != nil ||
		key != terminal.Enter {
		return err
	}
	return k.write(c, step)
}

// hasWords reports whether a step has a name or some text that reword lets the user edit.
func hasWords(step plan.Step) bool {
	switch step.(type) {
	case plan.Split, plan.Set, plan.Hub, plan.Replace, plan.Keep:
		return true
	}
	return false
}

func (k *walk) reword(step plan.Step) (_ plan.Step, err error) {
	edit := func(label string, text *string) {
		if err == nil {
			*text, err = k.Line(label+": ", escape.Text(*text))
		}
	}
	switch step := step.(type) {
	case plan.Split:
		fmt.Fprintln(k,
			k.Faint("Edit each line, then Enter. An empty name joins the part to the one before. Esc goes back."))
		step.Parts = slices.Clone(step.Parts)
		for i := range step.Parts {
			part := &step.Parts[i]
			edit(fmt.Sprintf("name of the part from line %d", part.At.Line), &part.Name)
			if part.Name != "" {
				edit("its description", &part.Description)
			}
		}
		step.Parts = slices.DeleteFunc(step.Parts, func(part plan.Part) bool { return part.Name == "" })
		if len(step.Parts) == 0 {
			return nil, io.EOF
		}
		note := k.folder.Model.At(step.Note)
		if len(note.Secrets) == 0 {
			step.Description = cmp.Or(step.Description, note.WholeValue("description"))
			edit("description of what stays", &step.Description)
		}
		return step, err
	case plan.Set:
		if step.Type != "" {
			edit("type", &step.Type)
		} else {
			edit("description", &step.Description)
		}
		return step, err
	case plan.Hub:
		edit("name (leave empty to generate one)", &step.Name)
		edit("when to open it", &step.Description)
		return step, err
	case plan.Replace:
		edit("new words", &step.New)
		return step, err
	case plan.Keep:
		edit("reason", &step.Reason)
		return step, err
	}
	return step, nil
}

// preview shows the first lines that a change adds to each file or takes out of it.
func (k *walk) preview(change *changes.Pending) {
	const mostFiles, mostLines = 8, 5
	text := func(file *memory.File) string {
		if file == nil {
			return ""
		}
		return strings.Join(display.Lines(file, memory.Span{End: len(file.Text)}), "\n") + "\n"
	}
	for i, file := range edit.Difference(change.Folder.Model, change.After) {
		if i == mostFiles {
			fmt.Fprintln(k, "… and more files")
			break
		}
		fmt.Fprintln(k, k.Bold(escape.Text(file.Path)))
		patch := strings.Split(udiff.Unified("", "", text(change.Folder.Model.At(file.Path)),
			text(change.After.At(file.Path))), "\n")
		lines := slices.DeleteFunc(patch[min(2, len(patch)):], func(line string) bool {
			return len(line) < 2 || line[0] != '+' && line[0] != '-' || line[1:] == "---"
		})
		for _, line := range lines[:min(len(lines), mostLines)] {
			if line[0] == '+' {
				fmt.Fprintln(k, k.Good(k.clip("  + "+line[1:])))
			} else {
				fmt.Fprintln(k, k.Severity(lint.Error, k.clip("  - "+line[1:])))
			}
		}
		if len(lines) > mostLines {
			fmt.Fprintln(k, k.Faint("  … "+wording.Count(len(lines)-mostLines, "more line")))
		}
	}
}
