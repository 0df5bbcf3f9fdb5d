package main

import (
	"errors"
	"fmt"

	"mnemolint/cmd/mnemolint/internal/patch"
	"mnemolint/cmd/mnemolint/internal/report"
)

// printPatch prints the patch on standard output, and all messages on standard error.
func (k *check) printPatch() error {
	base := patch.Base(k.workspace.Dir, k.patched)
	for _, change := range k.patched {
		for _, write := range change.Writes {
			text, err := patch.Of(base, change, write)
			if errors.Is(err, patch.ErrSecret) {
				k.say(fmt.Sprintf("the patch for %s is withheld: %v", k.workspace.Display(write.Path), err))
			} else if err != nil {
				return fmt.Errorf("%s: %w", k.workspace.Display(write.Path), err)
			}
			fmt.Fprint(k.out, text)
		}
	}
	if base != k.workspace.Dir {
		k.notice("the paths in the patch are relative to " + base)
	}
	if len(k.report.Fixed) == 0 {
		k.notice("nothing to fix")
	} else {
		k.notice("--fix would fix " + report.Tally(k.report.Fixed))
	}
	if len(k.report.Findings) > 0 {
		k.notice("that leaves " + report.Tally(k.report.Findings))
	}
	risky := report.WithFix(k.report.Findings, "unsafe")
	if len(risky) > 0 {
		k.notice("--unsafe-fixes would also fix " + report.Tally(risky))
	}
	return nil
}
