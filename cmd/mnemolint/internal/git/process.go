package git

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
)

// process is a long-running git command that answers requests over a pipe. It starts on the first request.
type process struct {
	command   *exec.Cmd
	deadline  *deadline
	lock      sync.Mutex
	questions io.WriteCloser
	output    io.Closer
	answers   *bufio.Reader
	stderr    bytes.Buffer
	// end is the error that ended the process, or io.EOF if it finished normally.
	end error
}

// ask sends a request and reads the response. If git has exited, the error includes git's error message.
func (p *process) ask(question string, read func(*bufio.Reader) error) error {
	p.lock.Lock()
	defer p.lock.Unlock()
	if p.answers == nil && p.end == nil {
		p.end = p.start()
	}
	if p.end != nil {
		return p.end
	}
	output := p.output
	defer p.deadline.watch(func() {
		_ = p.command.Process.Kill()
		_ = output.Close()
	})()
	// The write error is ignored: if git has exited, the read below fails too.
	_, _ = io.WriteString(p.questions, question)
	err := read(p.answers)
	if !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return err
	}
	p.end = p.close()
	if p.end == nil && question == "" {
		p.end = io.EOF
	} else {
		p.end = failureOf(p.command, cmp.Or(p.end, errors.New("it exited without an answer")), p.stderr.String())
	}
	return p.end
}

// askUntilEcho asks git diff-tree about one line of input, and returns its whole answer.
// Git echoes a line that names no commit, so one such line marks the end.
func (p *process) askUntilEcho(line string) (string, error) {
	const end = "/end/\n"
	var output strings.Builder
	err := p.ask(line+"\n"+end, func(answers *bufio.Reader) error {
		for !strings.HasSuffix(output.String(), end) {
			more, err := answers.ReadString('\n')
			output.WriteString(more)
			if err != nil {
				return err
			}
		}
		return nil
	})
	return strings.TrimSuffix(output.String(), end), err
}

func (p *process) start() error {
	questions, inputErr := p.command.StdinPipe()
	answers, outputErr := p.command.StdoutPipe()
	p.command.Stderr = &p.stderr
	if err := errors.Join(inputErr, outputErr, p.command.Start()); err != nil {
		return err
	}
	p.questions = questions
	p.output = answers
	p.answers = bufio.NewReader(answers)
	return nil
}

func (p *process) close() error {
	if p.answers == nil {
		return nil
	}
	_ = p.questions.Close()
	_ = p.output.Close()
	p.answers = nil
	return p.command.Wait()
}

// failureOf returns an error with git's own message if it printed one, and else with the exit status.
func failureOf(command *exec.Cmd, cause error, stderr string) error {
	const subcommand = 3
	words := cause.Error()
	for line := range strings.Lines(strings.TrimSpace(stderr)) {
		words = strings.TrimSpace(line)
		if strings.HasPrefix(line, "fatal:") {
			break
		}
	}
	return fmt.Errorf("git %s: %s", command.Args[subcommand], words)
}
