package plan

import (
	"reflect"
	"regexp"
	"strconv"
	"strings"
)

// Verb returns a step's first key in a plan, such as "merge".
func Verb(step Step) string {
	_, isFit := step.(Fit)
	if isFit {
		return "fit"
	}
	return keysOf(reflect.TypeOf(step))[0]
}

// YAML returns a step as the lines of a YAML list item. Values are quoted and escaped, so that they are safe to print
// and parse back unchanged.
func YAML(step Step) []string {
	switch step := step.(type) {
	case Fit:
		return []string{"- fit: true"}
	case Fix:
		if step.Unsafe {
			return []string{"- fix: unsafe"}
		}
		return []string{"- fix: safe"}
	case Split:
		lines := []string{"- split: " + scalar(step.Note)}
		if step.Description != "" {
			lines = append(lines, "  description: "+scalar(step.Description))
		}
		if step.Parts != nil {
			lines = append(lines, "  parts:")
		}
		for _, part := range step.Parts {
			for i, pair := range pairsOf(reflect.ValueOf(part)) {
				indent := "      "
				if i == 0 {
					indent = "    - "
				}
				lines = append(lines, indent+pair)
			}
		}
		return lines
	}
	return []string{"- {" + strings.Join(pairsOf(reflect.ValueOf(step)), ", ") + "}"}
}

// Header returns the lines with which a plan for a folder starts.
func Header(folder string) []string {
	return []string{"version: " + strconv.Itoa(Version), "folder: " + scalar(folder), "steps:"}
}

func pairsOf(step reflect.Value) (pairs []string) {
	for i, key := range keysOf(step.Type()) {
		if step.Field(i).IsZero() && strings.HasSuffix(step.Type().Field(i).Tag.Get("plan"), ",optional") {
			continue
		}
		text := ""
		switch value := step.Field(i).Interface().(type) {
		case string:
			text = scalar(value)
		case bool:
			text = strconv.FormatBool(value)
		case Place:
			text = quoted(value.Text)
			if value.Text == "" {
				text = strconv.Itoa(value.Line)
			}
		case []string:
			for _, item := range value {
				text += ", " + scalar(item)
			}
			text = "[" + strings.TrimPrefix(text, ", ") + "]"
		}
		pairs = append(pairs, key+": "+text)
	}
	return pairs
}

var plainWords = regexp.MustCompile(`^[\pL\pN_./]([\pL\pN\pM_./()' -]*[\pL\pN\pM_./)])?$`)

func scalar(text string) string {
	if plainWords.MatchString(text) && !strings.Contains(text, "  ") && !strings.HasPrefix(text, "...") {
		return text
	}
	return quoted(text)
}

// quoted returns text as a double-quoted YAML string. It also escapes "##[", which some CI services read as a command.
func quoted(text string) string { return strings.ReplaceAll(strconv.Quote(text), "##[", `##\u005b`) }
