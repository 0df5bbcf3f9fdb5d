package baseline

import (
	"strings"
	"testing"
)

// versionOne must open in every later release.
const versionOne = `{
  "version": 1,
  "folders": {
    ".claude/memory": [
      {"file": "a.md", "rule": "link-broken", "about": "é \"x\".md"},
      {"file": "a.md", "rule": "note-unlinked"}
    ]
  }
}
`

func TestVersionOneIsReadAndWrittenAlike(t *testing.T) {
	for _, saved := range []string{
		versionOne, strings.Replace(versionOne, ": 1,", `: "1.0",`, 1),
		"\ufeff" + strings.ReplaceAll(versionOne, "\n", "\r\n"),
	} {
		known, err := Parse([]byte(saved))
		if err != nil || known.Encode() != versionOne {
			t.Error(known.Encode(), err)
		}
	}
}

func TestBrokenBaselinesSayWhy(t *testing.T) {
	for content, want := range map[string]string{
		"{\n<<<<<<< HEAD": "line 2", "[]": "not a mnemolint baseline", `{"version": 2}`: "upgrade",
		`{"version": 1, "folders": {"m": [{}]}}`: "lacks",
	} {
		_, err := Parse([]byte(content))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", content, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(versionOne)
	f.Fuzz(func(t *testing.T, content string) {
		known, err := Parse([]byte(content))
		if err == nil {
			if again, err := Parse([]byte(known.Encode())); err != nil || again.Encode() != known.Encode() {
				t.Errorf("%q does not survive a round trip: %v", content, err)
			}
		}
	})
}
