package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// A binary installed from a clone has only the committed files, and must work outside the checkout.
func TestABinaryInstalledFromACloneLintsReshapesAndUndoes(t *testing.T) {
	if os.Getenv("MNEMOLINT_REQUIRE_TOOLS") == "" {
		t.Skip("it builds the program again, so only .ci/run asks for it")
	}
	if _, err := os.Stat(absolute(t, ".git")); err != nil {
		t.Skip("this copy is no git checkout")
	}
	m := newMachine(t)
	m.must(".", "git", "-c", "safe.directory=*", "clone", "-q", "file://"+absolute(t, "."), "clone")
	install := exec.Command("go", "install", "-trimpath", "./cmd/mnemolint")
	install.Dir = m.at("clone")
	install.Env = append(os.Environ(), "GOBIN="+m.at("bin"))
	if out, err := install.CombinedOutput(); err != nil {
		t.Fatal(err, string(out))
	}
	m.must(".", "sh", "-c", "mv clone/testdata/example app/memory && cp -R app/memory before && rm -rf clone")
	binary := m.at(filepath.Join("bin", "mnemolint"))
	out, _ := m.try("app", nil, binary)
	if !strings.Contains(out, "4 findings") {
		t.Error(out)
	}
	m.put("plan.yaml", strings.ReplaceAll(m.must("app", binary, "plan", "--select", "note-multi-fact"),
		"\n  # ", "\n  "))
	m.must("app", binary, "apply", m.at("plan.yaml"))
	m.must("app", binary, "--select", "note-multi-fact")
	m.must("app", binary, "undo")
	m.must(".", "diff", "-r", "before", "app/memory")
}
