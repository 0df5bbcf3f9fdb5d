package history

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"mnemolint/cmd/mnemolint/internal/git"
	"mnemolint/lint/memory"
)

// GoneNames implements lint.NameHistory.
func (w Witness) GoneNames(cited map[*memory.File][]string) map[*memory.File]map[string]string {
	if len(cited) == 0 {
		return nil
	}
	err := w.Project.incomplete()
	if err != nil {
		w.Silent(err)
		return nil
	}
	missing := w.Project.missingToday(slices.Concat(slices.Collect(maps.Values(cited))...))
	if len(missing) == 0 {
		return nil
	}
	past := newPastSearch(w.Project.repo, missing)
	var heldAtBase map[string]string
	if w.Then {
		heldAtBase = past.holdersAt(w.Project.repo.Base())
	}
	gone := map[*memory.File]map[string]string{}
	for file, names := range cited {
		if !slices.ContainsFunc(names, func(name string) bool { return missing[name] }) {
			continue
		}
		commit, isCommitted := w.commitWhenWritten(file)
		holders := past.holdersAt(commit)
		gone[file] = map[string]string{}
		for _, name := range names {
			if holders[name] != "" && heldAtBase[name] == "" && (!isCommitted || !w.isFresh(file, name)) {
				gone[file][name] = holders[name]
			}
		}
	}
	return gone
}

// commitWhenWritten returns the project's commit at the time of a file's last change, or "" if it had none yet.
// isCommitted is set if git knows the file.
func (w Witness) commitWhenWritten(file *memory.File) (id string, isCommitted bool) {
	position, written, _ := w.lastChange(file)
	log := w.Project
	log.lock.Lock()
	defer log.lock.Unlock()
	if position > 0 && w.Keeper == log {
		return log.commits[position].ID, true
	}
	// Only first parents are followed, since a branch that was merged later was not in the project then.
	wanted := ""
	for i := 1; ; i++ {
		log.readUntil(func(git.Commit) bool { return i < len(log.commits) })
		if i == len(log.commits) {
			return "", position > 0
		}
		commit := log.commits[i]
		if wanted != "" && commit.ID != wanted {
			continue
		}
		if !commit.Time.After(written) {
			return commit.ID, position > 0
		}
		if len(commit.Parents) == 0 {
			return "", position > 0
		}
		wanted = commit.Parents[0]
	}
}

// missingToday returns the given names that no file of the project holds. Each name is searched for only once in a run.
func (l *Log) missingToday(names []string) map[string]bool {
	l.namesLock.Lock()
	defer l.namesLock.Unlock()
	unknown := map[string]bool{}
	for _, name := range names {
		_, isKnown := l.isHeld[withoutDashes(name)]
		if !isKnown {
			unknown[withoutDashes(name)] = true
		}
	}
	if len(unknown) > 0 {
		l.searchWorkingTree(unknown)
	}
	missing := map[string]bool{}
	for _, name := range names {
		if !l.isHeld[withoutDashes(name)] {
			missing[name] = true
		}
	}
	return missing
}

// searchWorkingTree records in l.isHeld which of the words occur in the working tree. Untracked files count too.
func (l *Log) searchWorkingTree(words map[string]bool) {
	for word := range words {
		l.isHeld[word] = false
	}
	files := slices.DeleteFunc(slices.Concat(l.repo.Files(), l.repo.Untracked()), isUnsearched)
	workers := runtime.GOMAXPROCS(0)
	found := make([]map[string]bool, workers)
	var group sync.WaitGroup
	for worker := range workers {
		found[worker] = map[string]bool{}
		group.Go(func() {
			for i := worker; i < len(files); i += workers {
				eachWord(l.readToday(files[i]), words, func(word string, _ int) { found[worker][word] = true })
			}
		})
	}
	group.Wait()
	for _, held := range found {
		maps.Copy(l.isHeld, held)
	}
}

// readToday returns a file of the working tree, or nil if it is not one to search.
func (l *Log) readToday(name string) []byte {
	onDisk := filepath.Join(l.repo.Top(), filepath.FromSlash(name))
	info, err := os.Lstat(onDisk)
	if err == nil && (!info.Mode().IsRegular() || info.Size() > largestSearched) {
		return nil
	}
	content, err := os.ReadFile(onDisk)
	if err != nil {
		// A sparse checkout lacks files that the project still has.
		content, _ = l.repo.ReadCommitted(name)
	}
	return content
}

// pastSearch finds which files held, in old commits, the names that are missing today.
// Such a file must have changed since, so only old versions of changed files are read, each once.
type pastSearch struct {
	repo    *git.Repository
	head    string
	missing map[string]bool
	// words holds the missing names without dashes.
	words         map[string]bool
	changedOnDisk []git.OldFile
	namesInBlob   map[string][]string
	byCommit      map[string]map[string]string
}

func newPastSearch(repo *git.Repository, missing map[string]bool) *pastSearch {
	s := &pastSearch{
		repo: repo, head: repo.Head(), missing: missing, words: map[string]bool{}, changedOnDisk: repo.ChangedOnDisk(),
		namesInBlob: map[string][]string{}, byCommit: map[string]map[string]string{},
	}
	for name := range missing {
		s.words[withoutDashes(name)] = true
	}
	return s
}

// holdersAt maps each missing name that a commit held to a file that held it.
func (s *pastSearch) holdersAt(commit string) map[string]string {
	if commit == "" || s.byCommit[commit] != nil {
		return s.byCommit[commit]
	}
	files := s.changedSince(commit)
	var unread []string
	for _, file := range files {
		_, isRead := s.namesInBlob[file.Blob]
		if !isRead {
			s.namesInBlob[file.Blob] = nil
			unread = append(unread, file.Blob)
		}
	}
	s.repo.ReadBlobs(unread, func(id string, content []byte) { s.namesInBlob[id] = s.ownNamesIn(content) })
	holders := map[string]string{}
	for _, file := range files {
		for _, name := range s.namesInBlob[file.Blob] {
			if holders[name] == "" || isTest(holders[name]) && !isTest(file.Path) {
				holders[name] = file.Path
			}
		}
	}
	s.byCommit[commit] = holders
	return holders
}

// changedSince returns a commit's versions of the project's own files that have changed since.
func (s *pastSearch) changedSince(commit string) []git.OldFile {
	files := s.repo.ChangedBetween(commit, s.head)
	isChanged := make(map[string]bool, len(files))
	for _, file := range files {
		isChanged[file.Path] = true
	}
	for _, file := range s.changedOnDisk {
		if !isChanged[file.Path] {
			files = append(files, file)
		}
	}
	return slices.DeleteFunc(files, func(file git.OldFile) bool {
		return file.Blob == "" || isUnsearched(file.Path) || isThirdParty(file.Path)
	})
}

// ownNamesIn returns the missing names that a file holds, except those that it only takes from somewhere else.
func (s *pastSearch) ownNamesIn(content []byte) []string {
	own := map[string]bool{}
	imported := map[string]bool{}
	eachWord(content, s.words, func(word string, offset int) {
		before := lineBefore(content, offset)
		switch {
		case bytes.HasSuffix(before, []byte("--")) && s.missing["--"+word]:
			own["--"+word] = true
		case importLine.Match(before):
			imported[word] = true
		case s.missing[word] && !isMemberOfOther(before):
			own[word] = true
		}
	})
	maps.DeleteFunc(own, func(name string, _ bool) bool { return imported[name] })
	return slices.Collect(maps.Keys(own))
}
