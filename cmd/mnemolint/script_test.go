package main

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/adrg/xdg"
	"github.com/rogpeppe/go-internal/testscript"

	"mnemolint/cmd/mnemolint/internal/vfs"
)

const projectRoot = "../.."

var gitIdentity = []string{
	"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test",
	"GIT_COMMITTER_EMAIL=test@example.com",
}

func TestMain(m *testing.M) { testscript.Main(isolated{m}, map[string]func(){"mnemolint": main}) }

// isolated keeps the commands that run in this process away from the developer's own Claude Code settings and state.
type isolated struct{ *testing.M }

func (m isolated) Run() int {
	dir, err := os.MkdirTemp("", "mnemolint-test")
	if err == nil {
		defer func() { _ = os.RemoveAll(dir) }()
		err = errors.Join(os.Setenv("CLAUDE_CONFIG_DIR", dir+"/claude"), os.Setenv("XDG_STATE_HOME", dir+"/state"))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	xdg.Reload()
	return m.M.Run()
}

// TestScripts runs testdata/scripts, and those in testdata/released. Beside testscript's commands they have
// "example DIR", which copies the example folder, "put FILE TEXT", which reads
// Go's escapes in both, "key VAR DIR", which sets VAR to a project's key, and those below.
func TestScripts(t *testing.T) {
	example := os.DirFS(absolute(t, "testdata/example"))
	scripts, _ := filepath.Glob(absolute(t, "testdata/scripts/*"))
	stored, _ := filepath.Glob(absolute(t, "testdata/released/*/*.txtar"))
	testscript.Run(t, testscript.Params{
		Files: append(scripts, stored...),
		Setup: func(env *testscript.Env) error {
			env.Vars = append(append(env.Vars, gitIdentity...), "PROJECT="+absolute(t, "."),
				"HOME="+filepath.Join(env.WorkDir, "home"), "GORACE=atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"example": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.CopyFS(ts.MkAbs(args[0]), example))
			},
			"put": func(ts *testscript.TestScript, _ bool, args []string) {
				name := ts.MkAbs(unescape(ts, args[0]))
				ts.Check(os.MkdirAll(filepath.Dir(name), 0o755))
				ts.Check(os.WriteFile(name, []byte(unescape(ts, args[1])), 0o644))
			},
			"key": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Setenv(args[0], regexp.MustCompile(`[^A-Za-z0-9]`).ReplaceAllString(ts.MkAbs(args[1]), "-"))
			},
			"exits": exits, "refuses": refuses, "journal": placeRecord, "stored": placeCopy,
		},
	})
}

// exits runs a command and asserts its exit code: exits 2 mnemolint --bad.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	exit, failed := errors.AsType[*exec.ExitError](err)
	if failed {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// refuses asserts why a step cannot be applied to the folder m: refuses '{rm: kiln}' 'links to it'.
func refuses(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs("step.yaml"), []byte("version: 1\nsteps:\n- "+args[0]+"\n"), 0o644))
	exits(ts, false, []string{"2", "mnemolint", "apply", "step.yaml", "m"})
	if !strings.Contains(ts.ReadFile("stderr"), args[1]) {
		ts.Fatalf("the refusal does not say %q", args[1])
	}
}

func unescape(ts *testscript.TestScript, text string) string {
	plain, err := strconv.Unquote(`"` + strings.ReplaceAll(text, `"`, `\"`) + `"`)
	ts.Check(err)
	return plain
}

func absolute(t *testing.T, inProject string) string {
	t.Helper()
	name, err := filepath.Abs(filepath.Join(projectRoot, inProject))
	if err != nil {
		t.Fatal(err)
	}
	return name
}

// tool finds a program. Without it the test is skipped, but not under .ci/run, which installs them all.
func tool(t *testing.T, names ...string) string {
	t.Helper()
	for _, name := range names {
		path, err := exec.LookPath(name)
		if err == nil {
			return path
		}
	}
	if os.Getenv("MNEMOLINT_REQUIRE_TOOLS") != "" {
		t.Fatal(names[0] + " is not installed")
	}
	t.Skip(names[0] + " is not installed")
	return ""
}

// output runs the command in this process and returns what it prints.
func output(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if run(args, nil, &stdout, &stderr) == exitFailed {
		t.Fatal(stderr.String())
	}
	return stdout.String()
}

func write(t testing.TB, name, content string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755),
		os.WriteFile(name, []byte(content), 0o755)); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

const hostileName = `</script><img src=x onerror=alert(1)> "q" \N &lt;`

// hostileFolder is the example with one more note, whose name is markup in every format.
func hostileFolder(t *testing.T) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "memory")
	if err := os.CopyFS(dir, os.DirFS(absolute(t, "testdata/example"))); err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(dir, "é [x] 100%.md"),
		"---\nname: '"+hostileName+"'\ndescription: <b>bold</b>\ntype: '[a](b){0}'\n---\nSee [[dough-sheet]].\n")
	return dir
}

// placeRecord makes a file the journal of a folder: journal DIR FILE. Its paths start at
// /work-dir, which stands for the script's directory.
func placeRecord(ts *testscript.TestScript, _ bool, args []string) {
	work := vfs.Resolve(ts.MkAbs("."))
	record := regexp.MustCompile(`"(path|from)":"[^"]*`).
		ReplaceAllStringFunc(ts.ReadFile(args[1]), func(field string) string {
			key, encoded, _ := strings.Cut(field, `:"`)
			name, err := base64.StdEncoding.DecodeString(encoded)
			ts.Check(err)
			return key + `:"` + base64.StdEncoding.EncodeToString([]byte(strings.Replace(string(name), "/work-dir",
				work, 1)))
		})
	dir := fmt.Sprintf("%s/.local/state/mnemolint/undo/%.16x", ts.Getenv("HOME"),
		sha256.Sum256([]byte(filepath.Join(work, args[0]))))
	ts.Check(errors.Join(os.MkdirAll(dir, 0o700),
		os.WriteFile(filepath.Join(dir, "000000001.json"), []byte(record), 0o600)))
}

// placeCopy installs a file as a folder's accepted copy or snapshot: stored accepted|snapshots DIR FILE.
func placeCopy(ts *testscript.TestScript, _ bool, args []string) {
	folder := filepath.Join(vfs.Resolve(ts.MkAbs(".")), args[1])
	dir := filepath.Join(ts.Getenv("HOME"), ".local/state/mnemolint", args[0])
	name := fmt.Sprintf("%.16x.zip", sha256.Sum256([]byte(folder)))
	ts.Check(os.MkdirAll(dir, 0o700))
	ts.Check(os.WriteFile(filepath.Join(dir, name), []byte(ts.ReadFile(args[2])), 0o600))
}
