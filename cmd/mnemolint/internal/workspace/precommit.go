package workspace

import "os"

// CompareWith sets the revision whose findings are to be hidden. Under the pre-commit
// framework, HEAD stands for what came before the work that is being checked.
func (w *Workspace) CompareWith(revision string) {
	w.Revision = revision
	// git sets GIT_INDEX_FILE for every commit hook, so if it is unset, no commit is being made.
	if revision != "HEAD" || os.Getenv("PRE_COMMIT") == "" || os.Getenv("GIT_INDEX_FILE") != "" {
		return
	}
	from := os.Getenv("PRE_COMMIT_FROM_REF")
	if from != "" {
		w.Revision = from
		return
	}
	if os.Getenv("PRE_COMMIT_REMOTE_NAME") != "" {
		w.Notice(
			"this is the first push, so there is nothing to compare with: findings that are committed count as old",
		)
		return
	}
	repo, _, err := w.Git.Repository(w.Dir)
	if err == nil && !repo.HasStagedChanges() {
		w.Revision = ""
		w.Notice("pre-commit is checking no commit, so nothing can be new since HEAD: every finding is shown")
	}
}
