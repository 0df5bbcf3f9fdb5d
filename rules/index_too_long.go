package rules

import (
	"fmt"
	"slices"
	"strings"

	"mnemolint/lint"
)

var indexTooLong = lint.Rule{Name: "index-too-long", Severity: lint.Error, Check: func(pass *lint.Pass) {
	room, index := lint.Shared(pass, measureIndex), pass.Folder.Index
	if room.Cut < 0 {
		return
	}
	usage, _ := room.usage()
	finding := lint.Finding{
		File: index, Span: lineAt(index, room.Cut),
		Message: fmt.Sprintf("the index has %s: nothing from this line on is loaded", usage),
		Help:    "Shorten the hooks, move content into notes, or " + hubAdvice + ".",
	}
	var lost []string
	for _, note := range room.Lost {
		lost = append(lost, note.Path)
		finding.Related = append(finding.Related, lint.Related{File: note, Message: "listed only past the cut"})
	}
	if len(lost) > 0 {
		finding.Message += ", which hides " + count(len(lost), "note")
	}
	slices.Sort(lost)
	finding.Subject = strings.Join(lost, "\n")
	pass.Report(finding)
}}
