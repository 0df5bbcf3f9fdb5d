// Package atomicfile replaces files so that each is always whole: the old content or the new.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// errChanged means that someone else wrote the file after it was read.
var errChanged = errors.New("it changed since it was read; run the command again")

// Write is the replacement of one file.
type Write struct {
	// Path must not be a symbolic link.
	Path          string
	Before, After string
	// Create is set if the file is not to exist yet.
	Create bool
}

// pendingWrite is a write whose content is safely on disk, under a hidden name.
type pendingWrite struct {
	Write
	temporary string
}

// Do makes one write.
func Do(write Write) error {
	pending, err := prepare(write)
	if err != nil {
		return err
	}
	return pending.commit()
}

// prepare does the part of a write that a full disk or a read-only folder would stop.
func prepare(write Write) (*pendingWrite, error) {
	var old fs.FileInfo
	mode := fs.FileMode(0o666)
	if !write.Create {
		var err error
		if old, err = statWritable(write.Path); err != nil {
			return nil, cause(err)
		}
		mode = 0o600
	}
	// Hidden and not markdown, so that one left by a kill is never taken for a note.
	pending := &pendingWrite{write, filepath.Join(filepath.Dir(write.Path), ".mnemolint-"+rand.Text()[:10]+".tmp")}
	file, err := os.OpenFile(pending.temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, cause(err)
	}
	err = fill(file, write.After, old)
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	if err != nil {
		pending.discard()
		return nil, cause(err)
	}
	return pending, nil
}

// statWritable honours a read-only file, which a rename would replace all the same.
func statWritable(name string) (fs.FileInfo, error) {
	file, err := os.OpenFile(name, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errChanged
	} else if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	return info, errors.Join(err, file.Close())
}

func fill(file *os.File, content string, old fs.FileInfo) error {
	if _, err := file.WriteString(content); err != nil {
		return err
	}
	if old != nil {
		keepOwner(file, old)
		if err := file.Chmod(old.Mode()); err != nil {
			return err
		}
	}
	return file.Sync()
}

// commit puts the new content in place, unless the file has changed meanwhile.
func (p *pendingWrite) commit() error {
	defer p.discard()
	// A link fails if the name is taken, where a rename would overwrite.
	if p.Create && os.Link(p.temporary, p.Path) == nil {
		return nil
	}
	if p.Create {
		if _, err := os.Lstat(p.Path); err == nil {
			return errChanged
		}
	} else if now, err := os.ReadFile(p.Path); err != nil || string(now) != p.Before {
		return errChanged
	}
	return cause(os.Rename(p.temporary, p.Path))
}

// discard drops the write. It has nothing to remove after a rename.
func (p *pendingWrite) discard() { _ = os.Remove(p.temporary) }

// cause drops the temporary file's name, which means nothing to the user.
func cause(err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		return inner
	}
	return err
}
