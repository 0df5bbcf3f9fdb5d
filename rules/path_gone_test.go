package rules_test

import (
	"strings"
	"testing"

	"mnemolint/lint"
)

func TestHowAPathMayBeCited(t *testing.T) {
	for body, want := range map[string]string{
		"In `kiln/schedule.py:12-20`.": "kiln/schedule.py", "In **kiln/schedule.py**.": "kiln/schedule.py",
		"(./kiln/schedule.py:3)": "./kiln/schedule.py",
		`In kiln\schedule.py.`:   `kiln\schedule.py`, "时间写在kiln/schedule.py里。": "kiln/schedule.py",
		"Run `python kiln/schedule.py --dry`.": "kiln/schedule.py",
		"`kiln/schedule.py::test_cone`":        "kiln/schedule.py", "| `kiln/cones/` | by heat |": "kiln/cones/",
		"`kiln/cones/*`": "kiln/cones/", "See `Kilnfile`.": "Kilnfile",
		"`app/[id]/(shop)/page.tsx`": "app/[id]/(shop)/page.tsx", "`docs/Firing log.txt`": "docs/Firing log.txt",
		"见 `窑/温度.txt`。":                                           "窑/温度.txt",
		"[`kiln/schedule.py`](kiln/schedule.py#L3)":               "kiln/schedule.py",
		"`a.py`/`kiln/schedule.py`":                               "kiln/schedule.py",
		"The shelf was removed. Times are in `kiln/schedule.py`.": "kiln/schedule.py",
		"`kiln/schedule.py` calls `removed.py`.":                  "kiln/schedule.py",
		"The times moved to `kiln/schedule.py`.":                  "kiln/schedule.py",

		"The times originally lived in `kiln/schedule.py`.": "", "We removed\n`kiln/schedule.py`.": "",
		"`kiln/schedule.py` a été supprimé.": "", "kiln/schedule.py已删除。": "", "~~`kiln/schedule.py`~~": "",
		"https://example.com/kiln/schedule.py": "", "```\nkiln/schedule.py\n```": "", "<!-- kiln/schedule.py -->": "",
		"`<shop>/kiln/schedule.py`":                "",
		"[kiln/schedule.py](https://example.com/)": "", "`kiln/schedule.pyc`": "",
	} {
		var got []string
		for _, finding := range (tree{"a.md": note(body)}).check(t, "path-gone") {
			got = append(got, finding.File.Slice(finding.Span))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%q cites %q, want %q", body, got, want)
		}
	}
}

func TestARenamedPathIsRewrittenInItsOwnForm(t *testing.T) {
	files := tree{"a.md": note("`./kiln/heat.py:4`, kiln\\heat.py and [it](../kiln/heat.py#L4).")}
	safe := files.fix(t, false, "path-gone")
	if safe["a.md"] != files["a.md"] {
		t.Error("the fix is unsafe, but was made")
	}
	got := files.fix(t, true, "path-gone")["a.md"]
	if got != note("`./oven/heat.py:4`, oven\\heat.py and [it](../big%20oven/heat.py#L4).") {
		t.Error(got)
	}
}

func FuzzCitedPaths(f *testing.F) {
	for _, seed := range []string{
		"`kiln/heat.py` [a][r] [b][r] ![c](kiln/heat.py:3)\n\n[r]: <../kiln/heat.py>",
		"---\ndescription: \"kiln/heat.py\"\n---\n**./kiln/cones/**.",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, finding := range (tree{"a.md": text}).check(t, "path-gone") {
			if finding.Severity != lint.Info || finding.Span.Start >= finding.Span.End {
				t.Error(finding)
			}
		}
	})
}
