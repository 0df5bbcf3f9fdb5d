package vfs

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"strconv"
	"strings"
	"sync"
)

// objectStore reads blobs through one "git cat-file --batch".
type objectStore struct {
	repo     repository
	lock     sync.Mutex
	process  *exec.Cmd
	requests io.WriteCloser
	answers  *bufio.Reader
}

// largestBlob is far past the size of any note, config or baseline that can be used.
const largestBlob = 64 << 20

func (*objectStore) kind(_ string, file object) (fs.FileMode, error) {
	if file.mode == symlinkMode {
		return fs.ModeSymlink, nil
	}
	return 0, nil
}

func (s *objectStore) open(_ string, file object) (io.ReadCloser, error) {
	blob, err := s.read(file)
	return io.NopCloser(bytes.NewReader(blob)), err
}

func (s *objectStore) readLink(_ string, file object) (string, error) {
	blob, err := s.read(file)
	return string(blob), err
}

func (s *objectStore) read(file object) ([]byte, error) {
	if file.unmerged {
		return nil, errors.New("git has an unresolved merge for it")
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	blob, err := s.request(file.id)
	if err != nil {
		return nil, fmt.Errorf("git cat-file: %w", err)
	}
	return blob, nil
}

func (s *objectStore) request(id string) ([]byte, error) {
	if err := s.start(); err != nil {
		return nil, err
	}
	if _, err := io.WriteString(s.requests, id+"\n"); err != nil {
		return nil, err
	}
	header, err := s.answers.ReadString('\n')
	if err != nil {
		return nil, err
	}
	size, err := strconv.Atoi(strings.TrimSpace(header[strings.LastIndexByte(header, ' ')+1:]))
	if err != nil {
		return nil, errors.New("the object is missing from this clone")
	}
	blob := make([]byte, min(size, largestBlob))
	if _, err := io.ReadFull(s.answers, blob); err != nil {
		return nil, err
	}
	_, err = s.answers.Discard(size - len(blob) + len("\n"))
	return blob, err
}

func (s *objectStore) start() error {
	if s.process != nil {
		return nil
	}
	process := s.repo.command("cat-file", "--batch")
	requests, inputErr := process.StdinPipe()
	answers, outputErr := process.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, process.Start()); err != nil {
		return err
	}
	s.process, s.requests, s.answers = process, requests, bufio.NewReader(answers)
	return nil
}

func (s *objectStore) close() {
	if s.process != nil {
		// Every blob was read already, so how git ends changes nothing.
		_ = s.requests.Close()
		_ = s.process.Wait()
	}
}
