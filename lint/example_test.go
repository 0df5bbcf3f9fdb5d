package lint_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/rules"
)

// This lints a folder with the built-in rules and one of its own.
func Example() {
	noWeekday := lint.Rule{Name: "no-monday", Severity: lint.Info, Check: func(pass *lint.Pass) {
		pass.Each(pass.Folder.Notes, func(note *memory.File) {
			i := strings.Index(note.Text, "Monday")
			if i >= 0 {
				pass.Report(lint.Finding{
					File: note, Span: memory.Span{Start: i, End: i + len("Monday")},
					Message: "the shop is closed on Mondays", Help: "Pick another day.",
				})
			}
		})
	}}

	folder, err := memory.Load(os.DirFS("../testdata"), "example", memory.Options{})
	if err != nil {
		log.Fatal(err)
	}
	linter := lint.Linter{Rules: append(rules.All(), noWeekday)}
	for _, finding := range linter.Check(folder) {
		fmt.Printf("%s:%d %s\n", finding.File.Path, finding.File.Position(finding.Span.Start).Line, finding.Rule)
	}
	// Output:
	// allergen-labels.md:1 index-unlisted
	// flour-supplier.md:6 note-unlinked
	// shop-notes.md:6 note-multi-fact
	// shop-notes.md:6 no-monday
	// weights-in-grams.md:4 type-invalid
}
