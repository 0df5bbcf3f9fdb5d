package rules

import (
	"fmt"

	"mnemolint/lint"
)

var indexNearLimit = lint.Rule{Name: "index-near-limit", Severity: lint.Info, Check: func(pass *lint.Pass) {
	const near = 0.8
	room, index := lint.Shared(pass, measureIndex), pass.Folder.Index
	if usage, share := room.usage(); share > near && room.Cut < 0 {
		pass.Report(lint.Finding{
			File: index, Span: lineAt(index, 0),
			Message: fmt.Sprintf("the index is %d%% full: it has %s", int(100*share), usage),
			Help:    "Make room before entries are cut off: " + hubAdvice + ".",
		})
	}
}}
