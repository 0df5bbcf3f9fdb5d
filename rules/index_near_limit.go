package rules

import (
	"fmt"

	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/rules/internal/index"
	"mnemolint/rules/internal/propose"
	"mnemolint/rules/internal/spans"
)

var indexNearLimit = lint.Rule{Name: "index-near-limit", Severity: lint.Info, Check: func(pass *lint.Pass) {
	room := index.Room(pass)
	file := pass.Folder.Index
	if room.Share() > memory.CrowdedShare && room.Cut < 0 {
		pass.Report(lint.Finding{
			File: file, Span: spans.Line(file, 0),
			Message: fmt.Sprintf("the index is %d%% full: it has %s", int(100*room.Share()),
				index.Usage(room.Budget)),
			Proposals: propose.Fit(pass),
			Help:      "Before entries are cut off, " + index.RoomAdvice + ".",
		})
	}
}}
