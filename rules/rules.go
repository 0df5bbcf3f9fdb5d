// Package rules holds mnemolint's rules.
package rules

import (
	"embed"
	"strings"

	"mnemolint/lint"
)

//go:embed *.md
var pages embed.FS

// All returns every rule, in the order of the manual.
func All() []lint.Rule {
	all := []lint.Rule{
		frontmatterMissing,
		frontmatterSyntax,
		frontmatterCut,
		typeMissing,
		typeInvalid,
		descriptionMissing,
		nameDuplicate,
		noteEmpty,
		noteUnlinked,
		noteMultiFact,
		noteDuplicate,
		linkBroken,
		linkInexact,
		linkUnwritten,
		indexMissing,
		indexUnlisted,
		indexDeadEntry,
		indexDuplicateEntry,
		indexTooLong,
		indexNearLimit,
		indexHoldsContent,
		secret,
		syncConflict,
		dateRelative,
		fileUnreadable,
		ignoreUnused,
	}
	for i := range all {
		// A test makes sure that each page exists. The line below its title is the summary.
		page, _ := pages.ReadFile(all[i].Name + ".md")
		all[i].Page = string(page)
		_, belowTitle, _ := strings.Cut(all[i].Page, "\n\n")
		all[i].Summary, _, _ = strings.Cut(belowTitle, "\n")
	}
	return all
}
