package lint

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/unicode/norm"
)

// ParseConfig reads the content of a .mnemolint.yaml. Any key, rule or value
// that it does not know is an error that gives the line.
func ParseConfig(data []byte, rules []Rule) (Config, error) {
	p := configParser{rules: rules}
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); p.err == nil; {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return p.config, nil
		}
		if err != nil {
			p.err = errors.New(strings.TrimPrefix(err.Error(), "yaml: "))
		} else {
			p.readDocument(document.Content[0])
		}
	}
	return Config{}, fmt.Errorf("%w%s", p.err, strayCharacter(string(data)))
}

// strayCharacter describes the first hard-to-see character in a config, such as a tab or a
// no-break space, or returns "".
func strayCharacter(text string) string {
	for _, stray := range []struct{ characters, advice string }{
		{"\t", "a tab; YAML is indented with spaces"},
		{"\u00a0\u202f\u3000", "a no-break or wide space; write a plain one"},
		{"\u200b\u2060", "an invisible character; type the line again"},
		{"：，", "a full-width colon or comma; write a plain one"},
		{"`", "a backtick; leave out the fence that was around the pasted text"},
		{"–—", "a long dash; write a plain hyphen"},
	} {
		for i, line := range strings.Split(text, "\n") {
			code, _, _ := strings.Cut(line, "#")
			if strings.ContainsAny(code, stray.characters) {
				return fmt.Sprintf(" (line %d holds %s)", i+1, stray.advice)
			}
		}
	}
	return ""
}

func (p *configParser) readDocument(root *yaml.Node) {
	readers := map[string]func(*yaml.Node){
		"paths":            p.readPaths,
		"rules":            p.readSeverities,
		"extra-types":      func(node *yaml.Node) { p.config.extraTypes = p.list(node) },
		"settings":         p.readSettings,
		"exclude":          p.readExclude,
		"per-file-ignores": p.readPerFileIgnores,
		"baseline":         func(node *yaml.Node) { p.config.Baseline = withSlashes(p.scalar(node)) },
		"fail-on":          p.readFailOn,
		"reminders":        p.readReminders,
	}
	p.eachPair(root, func(key, value *yaml.Node) {
		read := readers[key.Value]
		if read == nil {
			p.fail(key, Unknown("key", key.Value, slices.Sorted(maps.Keys(readers))))
		} else if value.Tag != "!!null" {
			read(value)
		}
	})
}

// configParser records the first error and carries on, so that its methods need not return errors.
type configParser struct {
	rules  []Rule
	config Config
	err    error
}

func (p *configParser) fail(at *yaml.Node, err error) {
	if p.err == nil && err != nil {
		p.err = fmt.Errorf("line %d: %w", at.Line, err)
	}
}

func (p *configParser) readPaths(node *yaml.Node) {
	for _, name := range p.list(node) {
		p.config.Paths = append(p.config.Paths, withSlashes(name))
	}
}

func withSlashes(name string) string { return strings.ReplaceAll(name, `\`, "/") }

func (p *configParser) readSeverities(node *yaml.Node) {
	p.eachPair(node, func(key, value *yaml.Node) {
		p.fail(key, CheckPatterns(p.rules, []string{key.Value}))
		severity := Severity(p.choice(value, "severity", severityNames))
		p.config.severities = append(p.config.severities, ruleSeverity{key.Value, severity})
	})
}

func (p *configParser) readSettings(node *yaml.Node) {
	p.config.settings = map[string]map[string]string{}
	p.eachPair(node, func(name, settings *yaml.Node) {
		i := p.choice(name, "rule", ruleNames(p.rules))
		if p.err != nil {
			return
		}
		rule := p.rules[i]
		p.config.settings[rule.Name] = map[string]string{}
		p.eachPair(settings, func(key, value *yaml.Node) {
			p.choice(key, rule.Name+" setting",
				append(slices.Sorted(maps.Keys(rule.Settings)), slices.Sorted(maps.Keys(rule.Numbers))...))
			limits, isNumber := rule.Numbers[key.Value]
			if isNumber {
				p.number(value, limits)
			} else {
				p.choice(value, "value", rule.Settings[key.Value])
			}
			p.config.settings[rule.Name][key.Value] = p.scalar(value)
		})
	})
}

func (p *configParser) readExclude(node *yaml.Node) {
	for _, glob := range p.list(node) {
		p.config.exclude = append(p.config.exclude, p.globs(node, glob)...)
	}
}

func (p *configParser) readPerFileIgnores(node *yaml.Node) {
	p.eachPair(node, func(key, value *yaml.Node) {
		patterns := p.list(value)
		p.fail(value, CheckPatterns(p.rules, patterns))
		for _, glob := range p.globs(key, p.scalar(key)) {
			p.config.perFileIgnores = append(p.config.perFileIgnores, fileIgnores{glob, patterns})
		}
	})
}

func (p *configParser) readFailOn(node *yaml.Node) {
	var err error
	p.config.FailOn, err = ParseThreshold(p.scalar(node))
	p.fail(node, err)
}

func (p *configParser) readReminders(node *yaml.Node) {
	values := []string{"on", "true", "off", "false"}
	value := values[p.choice(node, "value", values)]
	p.config.NoReminders = value == "off" || value == "false"
}

// globs returns both readings of a glob: with a backslash as an escape, and as a Windows path separator.
func (p *configParser) globs(at *yaml.Node, written string) []string {
	var globs []string
	for _, glob := range slices.Compact([]string{written, withSlashes(written)}) {
		if doublestar.ValidatePattern(glob) {
			globs = append(globs, norm.NFC.String(path.Clean(strings.TrimPrefix(glob, "/"))))
		}
	}
	if globs == nil {
		p.fail(at, fmt.Errorf("%q is not a valid glob", written))
	}
	return globs
}

func (p *configParser) number(node *yaml.Node, limits Number) {
	value, err := strconv.ParseFloat(p.scalar(node), 64)
	inRange := value >= limits.Min && value <= limits.Max
	if err != nil || !inRange {
		p.fail(node, fmt.Errorf("%q is not a number from %g to %g", p.scalar(node), limits.Min, limits.Max))
	}
}

// choice returns the index of the node's value among names, or 0 after an error.
func (p *configParser) choice(node *yaml.Node, kind string, names []string) int {
	value := p.scalar(node)
	if !slices.Contains(names, value) {
		p.fail(node, Unknown(kind, value, names))
	}
	return max(0, slices.Index(names, value))
}

func (p *configParser) eachPair(node *yaml.Node, read func(key, value *yaml.Node)) {
	node = unalias(node)
	if node.Kind != yaml.MappingNode {
		if node.Tag != "!!null" {
			p.fail(node, errors.New(`expected "key: value" pairs`))
		}
		return
	}
	seen := map[string]bool{}
	for i := 0; i+1 < len(node.Content); i += 2 {
		key := node.Content[i]
		if seen[key.Value] {
			p.fail(key, fmt.Errorf("key %q is repeated", key.Value))
		}
		seen[key.Value] = true
		read(key, node.Content[i+1])
	}
}

// list reads a list of strings. A single value counts as a list of one.
func (p *configParser) list(node *yaml.Node) []string {
	node = unalias(node)
	if node.Kind != yaml.SequenceNode {
		return []string{p.scalar(node)}
	}
	var values []string
	for _, item := range node.Content {
		values = append(values, p.scalar(item))
	}
	return values
}

func (p *configParser) scalar(node *yaml.Node) string {
	node = unalias(node)
	if node.Kind != yaml.ScalarNode || node.Value == "" {
		p.fail(node, errors.New("expected a word or a path"))
	}
	// Strip typographic quotes, which YAML treats as part of the value.
	return strings.Trim(node.Value, "“”‘’„«»\u00a0")
}

func unalias(node *yaml.Node) *yaml.Node {
	if node.Alias != nil {
		return node.Alias
	}
	return node
}
