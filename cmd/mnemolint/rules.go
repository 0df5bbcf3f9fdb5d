package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"mnemolint/lint"
	"mnemolint/rules"
)

func newRulesCommand(c *console) *cobra.Command {
	return &cobra.Command{
		Use:               "rules [RULE]",
		Short:             "List the rules, or print one rule's page",
		Example:           "  mnemolint rules note-unlinked",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeRules,
		RunE: func(_ *cobra.Command, args []string) error {
			var names []string
			for _, rule := range rules.All() {
				if len(args) == 0 {
					fmt.Fprintf(c.out, "%-22s %-8s %s\n", rule.Name, rule.Severity, rule.Summary)
				} else if rule.Name == args[0] {
					fmt.Fprintf(c.out, "%s\nDefault severity: %s.\n", rule.Page, rule.Severity)
					return nil
				}
				names = append(names, rule.Name)
			}
			if len(args) > 0 {
				return lint.Unknown("rule", args[0], names)
			}
			return nil
		},
	}
}
