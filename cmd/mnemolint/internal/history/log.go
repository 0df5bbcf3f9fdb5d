// Package history asks git what became of the paths that notes cite, and when a note last changed.
package history

import (
	"slices"
	"strings"
	"sync"
	"time"

	"mnemolint/cmd/mnemolint/internal/git"
)

// Log caches the history of one repository. It reads each part from git on first use.
type Log struct {
	repo                          *git.Repository
	staged                        bool
	tracked, untracked, committed func() *tree
	incomplete                    func() error
	works                         func() bool
	newCommits                    func() []string

	lock sync.Mutex
	// commits is ordered from newest to oldest. Its first element stands for the staged changes.
	commits    []git.Commit
	removed    *tree
	lastChange map[string]int
	renames    map[int]map[string]string
	// sideBranches maps a commit's index to the older commits that were merged only after it.
	sideBranches map[int]map[int]bool

	namesLock sync.Mutex
	// isHeld says, for each word that was searched for, whether a file of the working tree holds it.
	isHeld map[string]bool
}

// NewLog returns a log that has read nothing yet. If staged is set, staged removals count as removals.
func NewLog(repo *git.Repository, staged bool) *Log {
	lazily := func(list func() []string) func() *tree {
		return sync.OnceValue(func() *tree { return newTree(list()) })
	}
	return &Log{
		repo: repo, staged: staged, tracked: lazily(repo.Files), untracked: lazily(repo.Untracked),
		committed: lazily(repo.Committed),
		works:     sync.OnceValue(repo.Works), sideBranches: map[int]map[int]bool{},
		incomplete: sync.OnceValue(repo.WholeHistory),
		newCommits: sync.OnceValue(repo.NewCommits),
		isHeld:     map[string]bool{},
		removed:    newTree(nil), lastChange: map[string]int{}, renames: map[int]map[string]string{},
	}
}

// readUntil reads older commits until enough returns true or the history ends.
func (l *Log) readUntil(enough func(oldest git.Commit) bool) {
	if l.commits == nil {
		l.commits = []git.Commit{{Time: time.Now()}}
		if l.staged {
			l.commits[0].Removed = l.repo.StagedRemovals()
			l.removed.add(l.commits[0].Removed, 0)
		}
	}
	for !enough(l.commits[len(l.commits)-1]) {
		commit, found := l.repo.NextCommit()
		if !found {
			return
		}
		for _, file := range commit.Changed {
			if l.lastChange[file] == 0 {
				l.lastChange[file] = len(l.commits)
			}
		}
		l.removed.add(commit.Removed, len(l.commits))
		commit.Changed = nil
		l.commits = append(l.commits, commit)
	}
}

// lastCommit returns the position and time of the latest commit to change a file, or 0.
func (l *Log) lastCommit(file string) (int, time.Time) {
	if l.incomplete() != nil || l.committed().entries[file] == nil {
		return 0, time.Time{}
	}
	l.lock.Lock()
	defer l.lock.Unlock()
	l.readUntil(func(git.Commit) bool { return l.lastChange[file] > 0 })
	return l.lastChange[file], l.commits[l.lastChange[file]].Time
}

// successor follows a removed path through its renames, and returns its current path. It returns "" if there is none.
func (l *Log) successor(gone *entry) string {
	if l.renames[gone.commit] == nil {
		l.renames[gone.commit] = l.repo.RenamesIn(l.commits[gone.commit])
	}
	next := l.renames[gone.commit][gone.path]
	if gone.isDir {
		next = movedDirectory(gone.path, l.commits[gone.commit].Removed, l.renames[gone.commit])
	}
	if l.tracked().entries[next] != nil {
		return next
	}
	again := l.removed.entries[next]
	if again != nil && again.commit < gone.commit {
		return l.successor(again)
	}
	return ""
}

// movedDirectory returns the directory to which most files of dir were moved with the same relative paths, or "".
func movedDirectory(dir string, removed []string, renames map[string]string) string {
	files := slices.DeleteFunc(slices.Clone(removed), func(file string) bool {
		return !strings.HasPrefix(file, dir+"/")
	})
	votes := map[string]int{}
	for _, file := range files {
		next, same := strings.CutSuffix(renames[file], file[len(dir):])
		if same {
			votes[next]++
			if 2*votes[next] > len(files) {
				return next
			}
		}
	}
	return ""
}

// unknownTo returns a function that reports whether a commit is not an ancestor of the commit at position. That is true
// of newer commits, and of branches merged later.
func (l *Log) unknownTo(position int) func(commit int) bool {
	if l.sideBranches[position] == nil {
		l.sideBranches[position] = l.mergedAfter(position)
	}
	return func(commit int) bool { return commit < position || l.sideBranches[position][commit] }
}

// mergedAfter returns the older commits that were merged only after the commit at position. It reads the log until each
// such branch has reached an ancestor of that commit.
func (l *Log) mergedAfter(position int) map[int]bool {
	side := map[int]bool{}
	ancestors := map[string]bool{l.commits[position].ID: true}
	open := map[string]bool{}
	if !slices.ContainsFunc(l.commits[:position], func(commit git.Commit) bool { return len(commit.Parents) > 1 }) {
		return side
	}
	for i := 1; i <= position || len(open) > 0; i++ {
		l.readUntil(func(git.Commit) bool { return i < len(l.commits) })
		if i == len(l.commits) {
			break
		}
		commit := l.commits[i]
		delete(open, commit.ID)
		for _, parent := range commit.Parents {
			if ancestors[commit.ID] {
				ancestors[parent] = true
				delete(open, parent)
			} else if !ancestors[parent] {
				open[parent] = true
			}
		}
		if i > position && !ancestors[commit.ID] {
			side[i] = true
		}
	}
	return side
}
