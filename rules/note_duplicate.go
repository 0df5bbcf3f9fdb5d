package rules

import (
	"fmt"

	"mnemolint/lint"
)

var noteDuplicate = lint.Rule{Name: "note-duplicate", Severity: lint.Warning, Check: func(pass *lint.Pass) {
	texts, index := lint.Shared(pass, readTexts), lint.Shared(pass, indexTexts)
	texts.each(pass, func(i int) {
		original, share, found := index.Original(i)
		if !found {
			return
		}
		note, earlier := texts.notes[i], texts.notes[original]
		pass.Report(lint.Finding{
			File: note, Span: opening(note), Subject: earlier.Path,
			Message: fmt.Sprintf("note nearly repeats %s: they have %d%% of their words in common", earlier.Path, int(100*share)),
			Help:    "Merge the two, so that the fact has one place to be updated.",
			Related: []lint.Related{{File: earlier, Offset: opening(earlier).Start, Message: "the note that it repeats"}},
		})
	})
}}
