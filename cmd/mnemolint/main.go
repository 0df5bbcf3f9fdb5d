// Mnemolint checks Claude Code's memory folders.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"syscall"

	"github.com/fatih/color"

	"mnemolint/cmd/mnemolint/internal/escape"
)

const (
	exitClean    = 0
	exitFindings = 1
	exitFailed   = 2
	// Claude Code treats exit code 2 from a hook as blocking, so the hook fails with 1.
	exitHookFailed = 1
)

// errFindings makes a command exit 1 without printing an error message.
var errFindings = errors.New("there are findings")

// console is where a command reads and writes.
type console struct {
	in  io.Reader
	out *bufio.Writer
	err io.Writer
	// quiet suppresses notices, but not errors.
	quiet  bool
	failed bool
}

func main() {
	// color.Output turns escape sequences into console calls on older Windows.
	os.Exit(run(os.Args[1:], os.Stdin, color.Output, os.Stderr))
}

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) (code int) {
	c := &console{in: stdin, out: bufio.NewWriterSize(stdout, 64<<10), err: stderr}
	failure := exitFailed
	root := newRootCommand(c)
	command, _, _ := root.Find(args)
	if command.Name() == "hook" {
		failure = exitHookFailed
	} else if meansCheck(command, args) {
		args = append([]string{"check"}, args...)
	}
	defer func() {
		cause := recover()
		if cause != nil {
			c.fail(fmt.Errorf("internal error: %v", cause))
			code = failure
		}
	}()

	root.SetArgs(args)
	err := root.Execute()
	// A closed pipe on standard output, as with "| head", is not an error. Any other write failure is.
	flushErr := c.out.Flush()
	if flushErr != nil && !isClosedPipe(flushErr) {
		c.fail(fmt.Errorf("cannot write the output: %w", flushErr))
	} else if err != nil && !errors.Is(err, errFindings) && !errors.Is(err, flushErr) {
		c.fail(err)
	}
	switch {
	case c.failed:
		return failure
	case err != nil:
		return exitFindings
	}
	return exitClean
}

// notice prints a message that is not a finding, unless --quiet is set.
func (c *console) notice(message string) {
	if !c.quiet {
		c.say(message)
	}
}

// fail reports an error and lets the run go on; it will exit 2.
func (c *console) fail(err error) {
	c.failed = true
	c.say(err.Error())
}

func (c *console) say(message string) {
	// A failed flush is remembered by the writer, and reported at the end.
	_ = c.out.Flush()
	fmt.Fprintln(c.err, "mnemolint: "+escape.Text(message))
}

// isClosedPipe reports whether the reader of the output has gone. That matters on Windows;
// elsewhere SIGPIPE ends the process first.
func isClosedPipe(err error) bool {
	const brokenPipe, pipeBeingClosed = 109, 232
	errno, _ := errors.AsType[syscall.Errno](err)
	return errno == syscall.EPIPE || runtime.GOOS == "windows" && (errno == brokenPipe || errno == pipeBeingClosed)
}
