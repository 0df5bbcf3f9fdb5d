package rules

import (
	"fmt"
	"slices"
	"strings"

	"mnemolint/lint"
	"mnemolint/lint/wording"
	"mnemolint/rules/internal/index"
	"mnemolint/rules/internal/propose"
	"mnemolint/rules/internal/spans"
)

var indexTooLong = lint.Rule{
	Name: "index-too-long", Severity: lint.Error, Check: checkIndexTooLong,
	Task: "Shorten the index: Claude never sees its end", Traits: lint.WholeFile | lint.TellAtStop,
}

func checkIndexTooLong(pass *lint.Pass) {
	room := index.Room(pass)
	file := pass.Folder.Index
	if room.Cut < 0 {
		return
	}
	finding := lint.Finding{
		File: file, Span: spans.Line(file, room.Cut),
		Message:   fmt.Sprintf("the index has %s: nothing from this line on is loaded", index.Usage(room.Budget)),
		Proposals: propose.Fit(pass),
		Help:      "To have all of it loaded, " + index.RoomAdvice + ".",
	}
	var lost []string
	for _, note := range room.Lost {
		lost = append(lost, note.Path)
		finding.Related = append(finding.Related, lint.Related{File: note, Message: "listed only past the cut"})
	}
	if len(lost) > 0 {
		finding.Message += ", which hides " + wording.Count(len(lost), "note")
	}
	slices.Sort(lost)
	finding.Subject = strings.Join(lost, "\n")
	pass.Report(finding)
}
