package vfs

import (
	"bufio"
	"errors"
	"io"
	"os/exec"
	"sync"
)

// conversation is a git process that answers many questions. It starts at the first.
type conversation struct {
	command   *exec.Cmd
	lock      sync.Mutex
	questions io.WriteCloser
	output    io.Closer
	answers   *bufio.Reader
}

func (c *conversation) ask(question string, read func(*bufio.Reader) error) error {
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.answers == nil {
		questions, inputErr := c.command.StdinPipe()
		answers, outputErr := c.command.StdoutPipe()
		if err := errors.Join(inputErr, outputErr, c.command.Start()); err != nil {
			return err
		}
		c.questions, c.output, c.answers = questions, answers, bufio.NewReader(answers)
	}
	// A log is asked nothing, and may have ended before it is all read.
	if _, err := io.WriteString(c.questions, question); err != nil && question != "" {
		return err
	}
	return read(c.answers)
}

func (c *conversation) close() {
	if c.answers != nil {
		// Every answer that is wanted was read already, so how git ends changes nothing.
		_, _ = c.questions.Close(), c.output.Close()
		_ = c.command.Wait()
	}
}
