package claude

import "testing"

func TestKey(t *testing.T) {
	for project, want := range map[string]string{"/srv/app": "-srv-app", "/a_b/.c": "-a-b--c", `C:\app`: "C--app", "/项目😀": "-----"} {
		if got := key(project, false); got != want {
			t.Errorf("%s: got %s, want %s", project, got, want)
		}
	}
	if got := key("/a_b", true); got != "-a_b" {
		t.Error(got)
	}
}

func TestKnownPlace(t *testing.T) {
	for dir, want := range map[string]string{
		"/app/.claude/memory":                 ".claude/memory",
		"/app/.claude/agent-memory/tester":    "agent-memory/tester",
		"/app/.claude/agent-memory-local/one": "agent-memory-local/one",
		"/u/.claude/projects/-app/memory":     "projects/-app/memory",
		"/app/memory":                         "",
	} {
		if got, known := KnownPlace(dir); got != want || known != (want != "") {
			t.Errorf("%s: got %q, want %q", dir, got, want)
		}
	}
}
