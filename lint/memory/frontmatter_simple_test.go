package memory

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// agreesWithLibrary reports whether the block was simple, and fails if the library reads it otherwise.
func agreesWithLibrary(t *testing.T, text string) bool {
	block := Span{0, len(text)}
	fields, simple := simpleFields(text, block)
	if simple {
		var want Frontmatter
		if err := want.decodeYAML(text, block); err != nil || want.Faults != nil || !slices.Equal(fields, want.Fields) {
			t.Fatalf("%q gives\n%+v\nbut the library gives\n%+v (%v)", text, fields, want, err)
		}
	}
	return simple
}

func TestSimpleFieldsAgreeWithTheLibrary(t *testing.T) {
	if !agreesWithLibrary(t, "name: kiln-day\r\ndescription: \"Fired: 1,200 °C\"\r\nmetadata: \r\n  node_type: memory\r\n  type: 项目\r\npinned: true\r\n") {
		t.Error("a usual block is not taken for simple")
	}
	pieces := append(strings.Split(" -?:,[]{}#&*!|>'\"%@`~\\\t\r\u0085\u00a0\u2028\ufeff\ufffe.=<é1", ""), "", "a", "null", "Null", "<<", "---")
	for _, before := range []string{"a:", "a: ", "a: b", "a: \"", "a:\n  b: ", "a: b\n", "a:\n", "a:\n  b: c\n"} {
		for _, first := range pieces {
			for _, second := range pieces {
				for _, after := range []string{"\n", "c\n", "\"\n", "c: d\n"} {
					agreesWithLibrary(t, before+first+second+after)
				}
			}
		}
	}
}

func FuzzSimpleFields(f *testing.F) {
	f.Add("name: a b\nmetadata:\n  type: \"user\"\n")
	f.Fuzz(func(t *testing.T, text string) {
		if utf8.ValidString(text) {
			agreesWithLibrary(t, text)
		}
	})
}
