package plan

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
)

func sample(t *testing.T) (string, *Plan) {
	t.Helper()
	content, err := os.ReadFile("../../testdata/plans/version-1.yaml")
	if err != nil {
		t.Fatal(err)
	}
	plan, err := Parse(content)
	if err != nil {
		t.Fatal(err)
	}
	return string(content), plan
}

func asJSON(t *testing.T, text string) []byte {
	t.Helper()
	var document struct {
		Version int              `json:"version"`
		Folder  string           `json:"folder"`
		Steps   []map[string]any `json:"steps"`
	}
	err := yaml.Unmarshal([]byte(text), &document)
	content, jsonErr := json.MarshalIndent(document, "", "\t")
	err = cmp.Or(err, jsonErr)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestAPlanAsPeopleSaveIt(t *testing.T) {
	text, want := sample(t)
	var written []string
	for _, step := range want.Steps {
		written = append(written, YAML(step)...)
	}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for way, saved := range map[string]string{
		"with CRLF and a mark": "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), "as UTF-16": wide,
		"as JSON":       string(asJSON(t, text)),
		"as a document": "---\n" + text + "---\n", "by mnemolint": strings.Join(append(Header("m"), written...), "\n"),
	} {
		got, err := Parse([]byte(saved))
		if err != nil || got.Folder != "m" || !reflect.DeepEqual(got.Steps, want.Steps) {
			t.Errorf("%s: %v, %v", way, got, err)
		}
	}
}

func TestWordsAreTakenAsWritten(t *testing.T) {
	got, err := Parse(
		[]byte(
			`{"version":1,"steps":[{"set":"a\/b","title":1.10,"hook":"\ud83d\ude00"}, {set: no, description: null}]}`,
		),
	)
	want := []Step{Set{Note: "a/b", Title: "1.10", Hook: "😀"}, Set{Note: "no", Description: "null"}}
	if err != nil || !reflect.DeepEqual(got.Steps, want) {
		t.Error(got, err)
	}
}

func TestAMistakeIsNamedWithItsStepAndLine(t *testing.T) {
	for step, cause := range map[string]string{
		"{merge: a, intoo: b}": `did you mean "into"`, "{lnik: a, to: b}": `did you mean "link"`,
		"{link: a}":                `"to" needs a value`,
		"set: a\n    hook: PR #12": "would cut", "set: a\n    hook: #12": "would cut",
		"{set: a, hook: PR #12}": "in quotes", "{set: a, hook: one, two}": "a comma ends",
		"set: a\n    hook: a: b": "in quotes", "{set: a, hook: !important x}": "would drop",
		"{set: a, hook: [x]}": "expected words", "{rm: a, rm: b}": "repeated",
		"{rm: a, mv: b}": "steps of their own", "{rm: a, unlink: yes}": "true", "fix: all": "safe",
		"fit: false": "take the step out", "words": "pairs",
	} {
		_, err := Parse([]byte("version: 1\nsteps:\n  - fit: true\n  - " + step + "\n"))
		said := fmt.Sprint(err)
		if !regexp.MustCompile(`^step 2, line [45]: `).MatchString(said) || !strings.Contains(said, cause) {
			t.Errorf("%q: %s", step, said)
		}
	}
	for text, cause := range map[string]string{
		"": "not a plan", "steps: []": "version", "version: 2\nsteps: 3": "upgrade",
		"version: 1\nstep: []": `did you mean "steps"`, "version: 1\n---\nsteps: []": "second",
		strings.Repeat("#", MaxSize+1):                                       "16 MiB",
		"version: 1\nsteps:\n" + strings.Repeat("- fit: true\n", MaxSteps+1): "10,000 steps",
	} {
		_, err := Parse([]byte(text))
		if !strings.Contains(fmt.Sprint(err), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}

func TestTheSchemaAgreesWithTheParser(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile("../../docs/plan.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	agree := func(text string) {
		content := asJSON(t, text)
		document, _ := jsonschema.UnmarshalJSON(bytes.NewReader(content))
		if _, err := Parse(content); (err == nil) != (schema.Validate(document) == nil) {
			t.Errorf("the schema does not say %v of %s", err, text)
		}
	}
	text, _ := sample(t)
	agree(text)
	var allKeys []string
	for _, stepType := range stepTypes {
		allKeys = append(allKeys, keysOf(stepType)...)
	}
	values := map[string]string{"fix": "safe", "fit": "true", "unlink": "true", "notes": "[a]", "parts": "[{at: 3}]"}
	pairs := func(keys ...string) string {
		for i, key := range keys {
			keys[i] = key + ": " + cmp.Or(values[key], "x")
		}
		return "version: 1\nsteps: [{" + strings.Join(keys, ", ") + "}]"
	}
	for verb, stepType := range stepTypes {
		keys := slices.Compact(append([]string{verb}, keysOf(stepType)...))
		for _, key := range allKeys {
			i := slices.Index(keys, key)
			if i >= 0 {
				agree(pairs(slices.Delete(slices.Clone(keys), i, i+1)...))
			} else {
				agree(pairs(append(slices.Clone(keys), key)...))
			}
		}
	}
}

// Any text must survive a round trip through YAML as the value of one step.
func FuzzWords(f *testing.F) {
	f.Add("one\n  - {rm: b}\u2028 #12 \"x\" \\ ##[")
	f.Add("...")
	f.Fuzz(func(t *testing.T, words string) {
		if words == "" || !utf8.ValidString(words) {
			return
		}
		for _, step := range []Step{
			Set{Note: "a", Hook: words}, Split{
				Note: words, Parts: []Part{{At: Place{Text: words}, Description: words}},
			},
		} {
			got, err := Parse([]byte(strings.Join(append(Header("m"), YAML(step)...), "\n")))
			if err != nil || !reflect.DeepEqual(got.Steps, []Step{step}) {
				t.Error(got, err)
			}
		}
	})
}

// declaredSteps returns the names of the types that implement Step, from the package's source.
func declaredSteps(t *testing.T) []string {
	source, err := os.ReadFile("command.go")
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, match := range regexp.MustCompile(`(\w+)\) command\(\)`).FindAllSubmatch(source, -1) {
		names = append(names, string(match[1]))
	}
	return names
}

// The sample is checked against the schema, and a script applies it. So a step that is in it is in all three places.
func TestEveryStepIsInTheParserAndTheSample(t *testing.T) {
	_, plan := sample(t)
	names := declaredSteps(t)
	if len(names) <= len(stepTypes) {
		t.Errorf("command.go has the command methods of only %v", names)
	}
	for _, name := range names {
		isInSample := slices.ContainsFunc(plan.Steps, func(step Step) bool {
			return reflect.TypeOf(step).Name() == name
		})
		// Import holds a loaded folder, so it cannot be written in a file.
		if !isInSample && name != "Import" {
			t.Errorf("add %s to stepTypes in parse.go, and to testdata/plans/version-1.yaml", name)
		}
	}
}
