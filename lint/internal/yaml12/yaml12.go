// Package yaml12 parses YAML 1.2, including a few valid forms that the YAML library rejects.
package yaml12

import (
	"encoding/json"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Parse returns the document's root node, or nil if it is empty. Aliases are not expanded, so
// they cannot exhaust memory.
func Parse(text string) (*yaml.Node, error) {
	var document yaml.Node
	err := yaml.Unmarshal([]byte(text), &document)
	if err != nil && yaml.Unmarshal([]byte(standIns.ReplaceAllStringFunc(text, standIn)), &document) == nil {
		restore(&document)
		err = nil
	}
	if err != nil || len(document.Content) == 0 {
		return nil, err
	}
	return document.Content[0], nil
}

// The YAML library rejects some valid YAML 1.2: the escape \/, surrogate pairs, and a question mark inside a flow
// scalar. Before parsing, each is swapped for a private-use character.
var standIns = regexp.MustCompile(`\\\\|\\/|\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}|[\w/]\?`)

const standInBackslash, standInQuestion = "\U000F0000", "\U000F0001"

func standIn(match string) string {
	if match == `\\` {
		return match
	}
	return strings.NewReplacer(`\`, standInBackslash, "?", standInQuestion).Replace(match)
}

var stoodIn = regexp.MustCompile(standInBackslash + "/|(" + standInBackslash + "u[[:xdigit:]]{4}){2}")

func restore(node *yaml.Node) {
	if node.Style&yaml.DoubleQuotedStyle != 0 {
		node.Value = stoodIn.ReplaceAllStringFunc(node.Value, func(escape string) (text string) {
			// This cannot fail, since the pattern matches only valid JSON escapes.
			_ = json.Unmarshal([]byte(`"`+strings.ReplaceAll(escape, standInBackslash, `\`)+`"`), &text)
			return text
		})
	}
	node.Value = strings.NewReplacer(standInBackslash, `\`, standInQuestion, "?").Replace(node.Value)
	for _, child := range node.Content {
		restore(child)
	}
}
