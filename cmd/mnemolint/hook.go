package main

import (
	"github.com/spf13/cobra"

	"mnemolint/cmd/mnemolint/internal/hook"
)

func newHookCommand(c *console) *cobra.Command {
	return &cobra.Command{
		Use:     "hook",
		Short:   "Answer a Claude Code hook: event on stdin, answer on stdout",
		Example: "  mnemolint hook < event.json",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return hook.Run(c.in, c.out) },
	}
}
