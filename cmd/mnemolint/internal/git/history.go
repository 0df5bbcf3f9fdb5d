package git

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strings"
	"time"
)

// Commit lists the files that one commit changed. For a merge commit the lists are empty.
type Commit struct {
	// ID is empty for the staged changes.
	ID                        string
	Time                      time.Time
	Parents, Changed, Removed []string
}

// Top returns the directory of the working tree.
func (r *Repository) Top() string { return r.top }

// WholeHistory returns an error if the history is incomplete, as in a shallow or partial clone.
func (r *Repository) WholeHistory() error {
	shallow, err := r.isShallow()
	switch {
	case err != nil:
		return err
	case shallow:
		return errors.New("this is a shallow clone")
	}
	found, _ := r.run("config", "--get-regexp", `^(extensions\.partialclone|remote\..*\.promisor)$`)
	if found != "" {
		return errors.New("this is a partial clone")
	}
	return nil
}

// Works reports whether git can read the repository.
func (r *Repository) Works() bool {
	_, err := r.isShallow()
	return err == nil
}

func (r *Repository) isShallow() (bool, error) {
	answer, err := r.run("rev-parse", "--is-shallow-repository")
	return strings.TrimSpace(answer) == "true", err
}

// list runs a git command that prints paths. A failure ends the run, since an incomplete list
// would make paths look removed.
func (r *Repository) list(args ...string) []string {
	records, err := r.records(args...)
	r.fail(err)
	return records
}

// listAtHead is like list, but returns nothing if the repository has no commit yet.
func (r *Repository) listAtHead(args ...string) []string {
	_, err := r.verify("HEAD")
	if err != nil {
		return nil
	}
	return r.list(args...)
}

// Files lists what git tracks or has staged.
func (r *Repository) Files() []string { return r.list("ls-files", "-z") }

// Untracked lists the files that git neither tracks nor ignores.
func (r *Repository) Untracked() []string {
	return r.list("ls-files", "-z", "--others", "--exclude-standard")
}

// Committed lists the files of HEAD.
func (r *Repository) Committed() []string {
	return r.listAtHead("ls-tree", "-r", "-z", "--name-only", "--full-tree", "HEAD")
}

// ReadCommitted returns a file as HEAD has it.
func (r *Repository) ReadCommitted(name string) (blob []byte, err error) {
	if strings.ContainsAny(name, "\r\n") {
		return nil, errors.New("a file name with a line break cannot be passed to git")
	}
	err = r.blobs.process.ask("HEAD:"+name+"\n", func(answers *bufio.Reader) error {
		blob, err = readBlob(answers)
		return err
	})
	if !errors.Is(err, errMissingObject) {
		r.fail(err)
	}
	return blob, err
}

// StagedRemovals lists the files that a commit made now would remove.
func (r *Repository) StagedRemovals() []string {
	return r.listAtHead("diff-index", "--cached", "--no-renames", "--diff-filter=D", "--name-only", "-z", "HEAD", "--")
}

// NewCommits lists the commits since the revision that the run compares with.
func (r *Repository) NewCommits() []string {
	return strings.Fields(strings.Join(r.listAtHead("rev-list", r.base+"..HEAD", "--"), ""))
}

// logArguments print, with NUL between them: a commit's id, date and parents, and a status and a path for each file.
var logArguments = []string{
	"log", "--ignore-missing", "-z", "--root", "--no-renames", "--name-status", "--no-show-signature", "--no-color",
	"--format=%H %cI %P", "HEAD", "--",
}

// NextCommit returns the next older commit. The log is streamed, so commits that are never asked for are never read.
func (r *Repository) NextCommit() (commit Commit, found bool) {
	err := r.log.ask("", func(log *bufio.Reader) error {
		field := func() (string, error) {
			text, err := log.ReadString(0)
			return strings.TrimSuffix(text, "\x00"), err
		}
		header, err := field()
		fields := strings.Fields(header)
		if len(fields) >= 2 {
			commit.ID = fields[0]
			commit.Parents = fields[2:]
			commit.Time, _ = time.Parse(time.RFC3339, fields[1])
		}
		// A status line starts with a capital letter, and a commit id never does.
		for next, _ := log.Peek(1); len(next) == 1 &&
			(next[0] == '\n' || next[0] >= 'A' && next[0] <= 'Z'); next, _ = log.Peek(1) {
			status, _ := field()
			name, _ := field()
			if strings.TrimSpace(status) == "D" {
				commit.Removed = append(commit.Removed, name)
			} else {
				commit.Changed = append(commit.Changed, name)
			}
		}
		return err
	})
	if !errors.Is(err, io.EOF) {
		r.fail(err)
	}
	return commit, err == nil
}

var renameArguments = []string{"-z", "--find-renames", "--diff-filter=R", "--name-status"}

// RenamesIn maps the old paths of the files that a commit renamed to their new ones.
func (r *Repository) RenamesIn(commit Commit) map[string]string {
	var output string
	var err error
	if commit.ID == "" {
		output, err = r.run(slices.Concat([]string{"diff-index", "--cached"}, renameArguments,
			[]string{"HEAD", "--"})...)
	} else {
		output, err = r.diffs.askUntilEcho(commit.ID)
	}
	r.fail(err)
	renames := map[string]string{}
	for records := splitRecords(output); len(records) >= 3; records = records[3:] {
		renames[records[1]] = records[2]
	}
	return renames
}
