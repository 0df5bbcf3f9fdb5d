package git

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"mnemolint/cmd/mnemolint/internal/vfs"
)

// Repository runs git at the top of a working tree.
type Repository struct {
	top      string
	deadline *deadline

	// foreign is set if the inherited GIT_* variables belong to another repository, as they do
	// for a submodule in a git hook.
	foreign bool
	views   map[string]*vfs.View
	blobs   *objectStore
	// Each of these long-running processes serves one kind of request.
	ignores, log, diffs, versions *process
	// base is the commit that --new-from compares with, and renames holds the renames since then.
	base    string
	renames map[string]string
	// mergeHead returns the commit that is being merged, or "".
	mergeHead func() string
	// failure is the first git error that must end the run, since it could make findings wrong.
	failure atomic.Pointer[error]
}

func (r *Repository) fail(err error) {
	if err != nil {
		r.failure.CompareAndSwap(nil, &err)
	}
}

func newRepository(top string, limit *deadline) *Repository {
	r := &Repository{top: top, deadline: limit, views: map[string]*vfs.View{}}
	dir, err := os.Getwd()
	if err == nil {
		here, found := vfs.Disk(vfs.Resolve(dir)).Repository()
		r.foreign = found && here.Abs() != top
	}
	r.blobs = &objectStore{repo: r, process: &process{deadline: limit, command: r.command("cat-file", "--batch")}}
	r.ignores = &process{
		deadline: limit, command: r.command("check-ignore", "--stdin", "-z", "--verbose", "--non-matching"),
	}
	r.log = &process{deadline: limit, command: r.command(logArguments...)}
	diffTree := []string{"diff-tree", "--stdin", "-r", "--no-commit-id"}
	r.diffs = &process{deadline: limit, command: r.command(slices.Concat(diffTree, renameArguments)...)}
	r.versions = &process{deadline: limit, command: r.command(slices.Concat(diffTree, rawArguments)...)}
	r.mergeHead = sync.OnceValue(r.findMergeHead)
	return r
}

var localVariables = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX",
}

func (r *Repository) command(args ...string) *exec.Cmd {
	// Turn off core.fsmonitor, which would let the repository's config run any program.
	command := exec.Command("git", append([]string{"-c", "core.fsmonitor="}, args...)...)
	command.Dir = r.top
	if r.deadline != nil {
		// After git is killed, one of its child processes may keep the output pipe open.
		command.WaitDelay = r.deadline.patience / 5
	}
	command.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		changesPaths := strings.HasPrefix(name, "GIT_") && strings.HasSuffix(name, "_PATHSPECS")
		return changesPaths || r.foreign && slices.Contains(localVariables, name)
	})
	// Forbid network access, and do not lock git's index.
	command.Env = append(command.Env, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", "GIT_LFS_SKIP_SMUDGE=1",
		"GIT_OPTIONAL_LOCKS=0", "GIT_FLUSH=1")
	return command
}

func (r *Repository) run(args ...string) (string, error) { return r.feed(nil, args...) }

func (r *Repository) feed(input io.Reader, args ...string) (string, error) {
	var stdout, stderr bytes.Buffer
	command := r.command(args...)
	command.Stdin = input
	command.Stdout = &stdout
	command.Stderr = &stderr
	err := command.Start()
	if err == nil {
		done := r.deadline.watch(func() { _ = command.Process.Kill() })
		err = command.Wait()
		done()
	}
	if err != nil {
		failure := failureOf(command, err, stderr.String())
		// Callers treat a non-zero exit as the answer "no". A killed git gave no answer, so that
		// is recorded as a failure.
		if command.ProcessState != nil && !command.ProcessState.Exited() {
			r.fail(failure)
		}
		return "", failure
	}
	return stdout.String(), nil
}

// records runs a command that was given -z, and splits what it prints.
func (r *Repository) records(args ...string) ([]string, error) {
	output, err := r.run(args...)
	return splitRecords(output), err
}

func splitRecords(output string) []string {
	return strings.FieldsFunc(output, func(r rune) bool { return r == 0 })
}

// Ignores reports whether git ignores a path from the top of the repository. It never ignores a file that it tracks.
func (r *Repository) Ignores(name string) (bool, error) {
	var pattern string
	err := r.ignores.ask("./"+name+"\x00", func(answers *bufio.Reader) error {
		// The fields are the source of the pattern, its line, the pattern and the path.
		for i := range 4 {
			field, err := answers.ReadString(0)
			if err != nil {
				return err
			}
			if i == 2 {
				pattern = strings.TrimSuffix(field, "\x00")
			}
		}
		return nil
	})
	return pattern != "" && pattern[0] != '!', err
}
