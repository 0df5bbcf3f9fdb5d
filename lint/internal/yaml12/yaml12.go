// Package yaml12 parses YAML 1.2, of which the library refuses a little.
package yaml12

import (
	"encoding/json"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Parse returns the document's root, or nil if it is empty.
// Decoding into a node leaves aliases unexpanded, so they cannot blow up.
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

// The library refuses some valid YAML 1.2: the escape \/, a pair of surrogates, and a
// question mark within a word in brackets. Private characters stand in for them, one for one.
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
			// Both escapes are JSON's, and the pattern admits nothing that JSON refuses.
			_ = json.Unmarshal([]byte(`"`+strings.ReplaceAll(escape, standInBackslash, `\`)+`"`), &text)
			return text
		})
	}
	node.Value = strings.NewReplacer(standInBackslash, `\`, standInQuestion, "?").Replace(node.Value)
	for _, child := range node.Content {
		restore(child)
	}
}
