package claude

import "testing"

func TestKey(t *testing.T) {
	for project, want := range map[string]string{
		"/srv/app": "-srv-app", "/a_b/.c": "-a-b--c", `C:\app`: "C--app", "/项目😀": "-----",
	} {
		got := key(project, false)
		if got != want {
			t.Errorf("%s: got %s, want %s", project, got, want)
		}
	}
	got := key("/a_b", true)
	if got != "-a_b" {
		t.Error(got)
	}
}

func TestIsMemoryPlace(t *testing.T) {
	t.Setenv(configVariable, "/conf")
	for dir, want := range map[string]bool{
		"/app/.claude/memory": true, "/app/.claude/agent-memory/tester": true,
		"/app/.claude/agent-memory-local/one": true,
		"/u/.claude/projects/-app/memory":     true, "/conf/projects/-app/memory": true,
		"/conf/agent-memory/tester": true,
		"/app/memory":               false, "/agent-memory-server/docs": false, "/agent-memory/docs": false,
		"/projects/kernel/memory":           false,
		"/app/.claude/agent-memory-old/one": false,
	} {
		if IsMemoryPlace(dir) != want {
			t.Errorf("%s: want %v", dir, want)
		}
	}
}
