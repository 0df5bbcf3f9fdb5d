package writing

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"mnemolint/lint/internal/changeset"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/memory"
)

// SetType returns the edits that give a note a type that it lacks: it fills an empty field, adds
// a field, or adds the frontmatter. It returns none where the result might not be valid YAML.
func SetType(note *memory.File, noteType string) []changeset.Edit {
	if note.Frontmatter.End == 0 {
		return []changeset.Edit{
			changeset.Insert(0, strings.Join([]string{"---", "type: " + noteType, "---", "", ""}, note.Newline())),
		}
	}
	for _, key := range []string{"type", "metadata.type"} {
		field, found := note.Frontmatter.Field(key)
		if found {
			return fillType(note, field, noteType)
		}
	}
	return addType(note, noteType)
}

func fillType(note *memory.File, field memory.Field, noteType string) []changeset.Edit {
	written := memory.Span{Start: field.KeySpan.End, End: max(field.KeySpan.End, field.ValueSpan.End)}
	value, hasColon := strings.CutPrefix(note.Slice(written), ":")
	if !hasColon || !slices.Contains([]string{"", `""`, "''", "~", "null"}, strings.TrimSpace(value)) {
		return nil
	}
	return []changeset.Edit{{Span: written, Text: ": " + noteType}}
}

// addType writes the type as the last field.
func addType(note *memory.File, noteType string) []changeset.Edit {
	front := note.Frontmatter
	if !HasSoundFrontmatter(note) {
		return nil
	}
	closing := outline.ClosingFence(note)
	block := note.Text[note.Line(front.Start).End:closing]
	if strings.Contains(block, "\n{") || strings.Contains(block, "\n...") || strings.Contains(block, "\n---") {
		return nil
	}
	return []changeset.Edit{changeset.Insert(closing, "type: "+noteType+note.Newline())}
}

// YamlScalar writes a string on one line, in quotes only if it needs them.
func YamlScalar(value string) string {
	var document yaml.Node
	if yaml.Unmarshal([]byte(value), &document) == nil && len(document.Content) == 1 {
		node := document.Content[0]
		if node.Tag == "!!str" && node.Style == 0 && node.Value == value && !strings.HasPrefix(value, "-") {
			return value
		}
	}
	return strconv.Quote(value)
}

// threeDashes matches "---", which stops Claude Code from reading the header if a value contains it.
var threeDashes = regexp.MustCompile(`-{3,}`)

// FrontmatterLike returns the frontmatter for a new note, in the same layout as model's, or else
// in the folder's usual layout.
func (w *Writer) FrontmatterLike(model *memory.File, name, description, noteType, newline string) string {
	description = threeDashes.ReplaceAllString(description, "—")
	lines := []string{"---", "name: " + YamlScalar(name), "description: " + YamlScalar(description)}
	if hasField(model, "type") || !hasField(model, "metadata.type") && !w.Conventions().nested {
		lines = append(lines, "type: "+noteType)
	} else {
		lines = append(lines, "metadata:")
		if hasField(model, "metadata.node_type") {
			lines = append(lines, "  node_type: memory")
		}
		lines = append(lines, "  type: "+noteType)
	}
	lines = append(lines, "---", "")
	end := model.Frontmatter.End
	if end == 0 || strings.TrimSpace(model.Slice(model.Line(end))) == "" {
		lines = append(lines, "")
	}
	return strings.Join(lines, newline)
}

// HasSoundFrontmatter reports whether fields can be written into a note's frontmatter, or it has none.
func HasSoundFrontmatter(note *memory.File) bool {
	front := note.Frontmatter
	// Fields that are indented, or within braces, cannot be followed by one in the first column.
	isBlock := len(front.Fields) == 0 || note.Position(front.Fields[0].KeySpan.Start).Column == 1
	return isBlock && !slices.ContainsFunc(front.Faults, func(fault memory.Fault) bool {
		return fault.Kind != memory.BrokenValue
	})
}

// SetField returns the edits that set a field to a value, which must be valid YAML. It updates the field wherever the
// note has it, or else adds it. The old value is removed on purpose. HasSoundFrontmatter must be true.
func SetField(note *memory.File, key, value string) []changeset.Edit {
	var edits []changeset.Edit
	for _, spelling := range []string{key, "metadata." + key} {
		field, found := note.Frontmatter.Field(spelling)
		if found {
			edits = append(edits, changeset.Edit{Span: oldValue(note, field), Text: " " + value})
		}
	}
	line := key + ": " + value + note.Newline()
	name, named := note.Frontmatter.Field("name")
	nested := slices.IndexFunc(note.Frontmatter.Fields, func(field memory.Field) bool {
		return strings.HasPrefix(field.Key, "metadata.")
	})
	switch {
	case edits != nil:
		return edits
	case note.Frontmatter.End == 0:
		line = "---" + note.Newline() + line + "---" + note.Newline() + note.Newline()
		return []changeset.Edit{changeset.Insert(0, line)}
	case key == "description" && named:
		return []changeset.Edit{changeset.Insert(outline.LineAfter(note, outline.ValueOf(note, name).End), line)}
	case key == "description":
		return []changeset.Edit{changeset.Insert(outline.LineAfter(note, note.Frontmatter.Start), line)}
	case nested >= 0:
		first := note.Frontmatter.Fields[nested].KeySpan.Start
		indent := note.Text[note.Line(first).Start:first]
		if strings.TrimSpace(indent) == "" {
			return []changeset.Edit{changeset.Insert(first, line+indent)}
		}
	}
	return []changeset.Edit{changeset.Insert(outline.ClosingFence(note), line)}
}

// oldValue returns the span of a field's value without a trailing comment. Text such as " #12",
// which YAML mistakes for a comment, is included.
func oldValue(note *memory.File, field memory.Field) memory.Span {
	value := outline.ValueOf(note, field)
	_, cut := note.CutValue(field.Key)
	if !cut && field.ValueSpan.End >= note.Line(value.End).Start && field.ValueSpan.End > value.Start {
		value.End = field.ValueSpan.End
	}
	return value
}
