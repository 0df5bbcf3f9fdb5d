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
		c.questions, c.answers = questions, bufio.NewReader(answers)
	}
	if _, err := io.WriteString(c.questions, question); err != nil {
		return err
	}
	return read(c.answers)
}

func (c *conversation) close() {
	if c.answers != nil {
		// Every answer was read already, so how git ends changes nothing.
		_ = c.questions.Close()
		_ = c.command.Wait()
	}
}
