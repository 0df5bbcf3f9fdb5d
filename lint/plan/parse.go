package plan

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mnemolint/lint/internal/yaml12"
	"mnemolint/lint/wording"
)

// The format of a plan file, and its limits.
const (
	Version  = 1
	MaxSize  = 16 << 20
	MaxSteps = 10_000
)

// Plan is a list of steps that are to be one change.
type Plan struct {
	// Folder is as it was written, and may be empty.
	Folder string
	Steps  []Step
	// Lines holds the line at which each step starts.
	Lines []int
	// Notices names the lines at which a comment may have been meant as part of a value.
	Notices []string
}

// parser reads one plan.
type parser struct {
	text string
	// lineStarts holds the offset in text of each line.
	lineStarts []int
	notices    []string
}

var errTooManySteps = fmt.Errorf("the plan has more than the limit of %s steps", wording.Number(MaxSteps))

// stepTypes holds each kind of step by its verb.
var stepTypes = func() map[string]reflect.Type {
	types := map[string]reflect.Type{"fit": reflect.TypeFor[Fit]()}
	for _, step := range []Step{
		Fix{}, Set{}, Link{}, Split{}, Replace{}, Keep{}, Merge{}, Move{}, Retire{}, Remove{}, Hub{},
	} {
		types[keysOf(reflect.TypeOf(step))[0]] = reflect.TypeOf(step)
	}
	return types
}()

func keysOf(t reflect.Type) (keys []string) {
	for field := range t.Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("plan"), ",")
		keys = append(keys, key)
	}
	return keys
}

// Parse reads a plan file, in YAML or JSON. An error names the step and the line.
func Parse(content []byte) (*Plan, error) {
	if len(content) > MaxSize {
		return nil, fmt.Errorf("the plan is larger than the limit of %d MiB", MaxSize>>20)
	}
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(content))
	if err != nil {
		return nil, explainSyntax(text, err)
	}
	if countSteps(text) > MaxSteps {
		return nil, errTooManySteps
	}
	if json.Valid([]byte(text)) {
		// JSON may be indented with tabs, and has none within a string.
		text = strings.ReplaceAll(text, "\t", " ")
	}
	root, err := yaml12.Parse(text)
	if err != nil {
		return nil, explainSyntax(text, err)
	}
	if root == nil || root.Kind != yaml.MappingNode {
		return nil, errors.New(
			`this is not a plan: it needs "version: 1" and a list of "steps"; mnemolint plan writes one`,
		)
	}
	err = checkOneDocument(text)
	if err != nil {
		return nil, err
	}
	p := &parser{text: text}
	offset := 0
	for line := range strings.Lines(text) {
		p.lineStarts = append(p.lineStarts, offset)
		offset += len(line)
	}
	return p.readPlan(root)
}

func (p *parser) readPlan(root *yaml.Node) (*Plan, error) {
	// The version comes first, since a later one may have other keys.
	version := valueOf(root, "version")
	switch {
	case version == nil:
		return nil, errors.New(`the plan lacks its first line, "version: 1"`)
	case version.Value != strconv.Itoa(Version):
		return nil, fmt.Errorf("line %d: the plan has format version %s, and this release reads %d; upgrade mnemolint",
			version.Line, wording.Quote(version.Value), Version)
	}
	if err := checkKeys(root, []string{"version", "folder", "steps", "$schema"}); err != nil {
		return nil, err
	}
	if err := p.checkValues(root); err != nil {
		return nil, err
	}
	plan := &Plan{}
	steps := cmp.Or(valueOf(root, "steps"), &yaml.Node{Tag: "!!null"})
	folder := valueOf(root, "folder")
	if folder != nil {
		if err := p.readValue(folder, reflect.ValueOf(&plan.Folder).Elem()); err != nil {
			return nil, err
		}
	}
	if steps.Kind != yaml.SequenceNode && steps.Tag != "!!null" {
		return nil, fmt.Errorf(`line %d: "steps" is a list, with "- " before each`, steps.Line)
	}
	if len(steps.Content) > MaxSteps {
		return nil, errTooManySteps
	}
	for i, node := range steps.Content {
		step, err := p.readStep(node)
		if err != nil {
			return nil, fmt.Errorf("step %d, %w", i+1, err)
		}
		plan.Steps = append(plan.Steps, step)
		plan.Lines = append(plan.Lines, node.Line)
	}
	plan.Notices = p.notices
	return plan, nil
}

func valueOf(mapping *yaml.Node, key string) *yaml.Node {
	for pair := range slices.Chunk(mapping.Content, 2) {
		if pair[0].Value == key {
			return pair[1]
		}
	}
	return nil
}

func at(node *yaml.Node, err error) error { return fmt.Errorf("line %d: %w", node.Line, err) }

func checkKeys(mapping *yaml.Node, known []string) error {
	for pair := range slices.Chunk(mapping.Content, 2) {
		key := pair[0]
		value := pair[1]
		switch {
		case slices.Contains(known, key.Value) && valueOf(mapping, key.Value) != value:
			return at(key, fmt.Errorf("the key %q is repeated", key.Value))
		case slices.Contains(known, key.Value):
		case mapping.Style == yaml.FlowStyle && value.Tag == "!!null" && value.Value == "":
			return at(
				key, errors.New(
					"between braces a comma ends a value, and a colon needs a space after it; put the value in quotes",
				),
			)
		default:
			return at(key, wording.Unknown("key", key.Value, known))
		}
	}
	return nil
}

func (p *parser) readStep(node *yaml.Node) (Step, error) {
	verbs := slices.Sorted(maps.Keys(stepTypes))
	if node.Kind != yaml.MappingNode || len(node.Content) == 0 {
		return nil, at(node, errors.New(`a step is "key: value" pairs, such as {link: kiln, to: glaze}`))
	}
	named := slices.DeleteFunc(slices.Clone(verbs), func(verb string) bool { return valueOf(node, verb) == nil })
	if len(named) == 0 {
		return nil, at(node, wording.Unknown("step", node.Content[0].Value, verbs))
	}
	if len(named) > 1 {
		return nil, at(node, fmt.Errorf(`%s are steps of their own; start each with "- "`, wording.List(named, "and")))
	}
	value := valueOf(node, named[0])
	switch {
	case named[0] == "fix" && (value.Value == "safe" || value.Value == "unsafe"):
		return Fix{Unsafe: value.Value == "unsafe"}, checkKeys(node, named)
	case named[0] == "fix":
		return nil, at(value, wording.Unknown("kind of fix", value.Value, []string{"safe", "unsafe"}))
	case named[0] == "fit" && value.Value == "true":
		return Fit{}, checkKeys(node, named)
	case named[0] == "fit":
		return nil, at(value, errors.New(`write "fit: true", or take the step out`))
	}
	step := reflect.New(stepTypes[named[0]]).Elem()
	err := p.readFields(node, step)
	return step.Interface().(Step), err
}

func (p *parser) readFields(mapping *yaml.Node, into reflect.Value) error {
	keys := keysOf(into.Type())
	if mapping.Kind != yaml.MappingNode {
		return at(mapping, fmt.Errorf(`expected "key: value" pairs with %s`, wording.List(keys, "and")))
	}
	if err := checkKeys(mapping, keys); err != nil {
		return err
	}
	if err := p.checkValues(mapping); err != nil {
		return err
	}
	for i, key := range keys {
		_, option, _ := strings.Cut(into.Type().Field(i).Tag.Get("plan"), ",")
		node := valueOf(mapping, key)
		if node != nil {
			if err := p.readValue(node, into.Field(i)); err != nil {
				return err
			}
		}
		if node == nil && option != "optional" || into.Field(i).IsZero() && option == "" {
			return at(mapping, fmt.Errorf("%q needs a value", key))
		}
	}
	return nil
}

func (p *parser) checkValues(mapping *yaml.Node) error {
	for pair := range slices.Chunk(mapping.Content, 2) {
		if pair[0].Value == "steps" {
			continue
		}
		err := p.checkValue(pair[0], pair[1])
		if err != nil {
			return err
		}
	}
	return nil
}

// readValue reads a scalar as the text that was written, so that 1.10 or no is not converted to a number or a boolean.
func (p *parser) readValue(node *yaml.Node, into reflect.Value) error {
	_, isPlace := into.Interface().(Place)
	if into.Kind() == reflect.Struct && !isPlace {
		return p.readFields(node, into)
	}
	if into.Kind() == reflect.Slice {
		items := node.Content
		if node.Kind != yaml.SequenceNode {
			items = []*yaml.Node{node}
		}
		for i, item := range items {
			into.Set(reflect.Append(into, reflect.Zero(into.Type().Elem())))
			if err := p.readValue(item, into.Index(i)); err != nil {
				return err
			}
		}
		return nil
	}
	line, err := strconv.Atoi(node.Value)
	switch {
	case node.Kind != yaml.ScalarNode:
		return at(node, errors.New("expected words; put them in quotes if they start with [, { or *"))
	case node.Anchor != "" || node.Style&yaml.TaggedStyle != 0:
		return at(node,
			errors.New("YAML would drop the first word of this value, which starts with & or !; put it in quotes"))
	case into.Kind() == reflect.String:
		into.SetString(node.Value)
	case into.Kind() == reflect.Bool && node.Value != "true" && node.Value != "false":
		return at(node, wording.Unknown("value", node.Value, []string{"true", "false"}))
	case into.Kind() == reflect.Bool:
		into.SetBool(node.Value == "true")
	case err == nil && node.Style == 0:
		into.Set(reflect.ValueOf(Place{Line: line}))
	default:
		into.Set(reflect.ValueOf(Place{Text: node.Value}))
	}
	return nil
}
