package audit

import (
	"testing"

	"mnemolint/lint"
	"mnemolint/rules"
)

func TestAdviceNamesRealRules(t *testing.T) {
	for _, a := range advice {
		if err := lint.CheckPatterns(rules.All(), []string{a.step}); err != nil && a.step != applyFixes && a.step != makeRoom {
			t.Error(err)
		}
	}
}
