// Package rules holds mnemolint's rules.
package rules

import (
	"embed"
	"maps"
	"slices"
	"strings"

	"mnemolint/lint"
)

//go:embed *.md
var pages embed.FS

// worstFirst is the order of harm: what leaks, what Claude cannot see, what misleads it, and what is hard to use.
// Rules of one group are as bad as each other.
var worstFirst = [][]lint.Rule{
	{secret}, {syncConflict},
	{fileUnreadable}, {indexTooLong}, {indexMissing}, {indexHiddenEntry}, {indexUnlisted}, {indexDeadEntry},
	{frontmatterMissing}, {frontmatterSyntax}, {typeInvalid}, {typeMissing}, {frontmatterCut}, {descriptionMissing},
	{indexNearLimit}, {indexHoldsContent},
	{pathGone}, {nameGone}, {noteDuplicate}, {nameDuplicate}, {linkBroken}, {linkInexact}, {indexDuplicateEntry},
	{noteEmpty}, {dateRelative},
	{noteMultiFact, noteUnlinked},
	{noteResidue, ignoreUnused, linkAmbiguous, linkUnwritten},
}

// All returns every rule, in the order of the manual. The result is the caller's to change.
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
		noteResidue,
		linkBroken,
		linkAmbiguous,
		linkInexact,
		linkUnwritten,
		pathGone,
		nameGone,
		indexMissing,
		indexUnlisted,
		indexDeadEntry,
		indexHiddenEntry,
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
		all[i].Harm = harmOf(all[i].Name)
		all[i].Settings, all[i].Numbers = maps.Clone(all[i].Settings), maps.Clone(all[i].Numbers)
		for name, values := range all[i].Settings {
			all[i].Settings[name] = slices.Clone(values)
		}
		// A test makes sure that each page exists. The line below its title is the summary.
		page, _ := pages.ReadFile(all[i].Name + ".md")
		all[i].Page = string(page)
		_, belowTitle, _ := strings.Cut(all[i].Page, "\n\n")
		all[i].Summary, _, _ = strings.Cut(belowTitle, "\n")
	}
	return all
}

// harmOf returns a rule's rank in worstFirst, counted from the end. It returns 0 if the rule is not there.
func harmOf(name string) int {
	for i, group := range worstFirst {
		for _, rule := range group {
			if rule.Name == name {
				return len(worstFirst) - i
			}
		}
	}
	return 0
}
