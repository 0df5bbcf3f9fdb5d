package changes

import (
	"strings"
	"syscall"
	"testing"

	"mnemolint/cmd/mnemolint/internal/store"
	"mnemolint/cmd/mnemolint/internal/workspace"
)

func TestOnlyAStuckChangeAsksForAnUndo(t *testing.T) {
	for _, stuck := range []bool{false, true} {
		err := explain(&workspace.Workspace{}, &store.Error{Path: "kiln.md", Cause: syscall.ENOSPC, Stuck: stuck})
		if strings.Contains(err.Error(), "run mnemolint undo") != stuck {
			t.Error(err)
		}
	}
}
