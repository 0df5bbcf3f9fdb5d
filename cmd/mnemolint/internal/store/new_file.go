package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// likeness is what a new file takes over: its permissions, if they are not zero, and the owner of another.
type likeness struct {
	mode  fs.FileMode
	owner fs.FileInfo
	// modified is zero for the present time.
	modified time.Time
}

// model returns what the written file is to be like. It honours a read-only file, which a rename would replace all the same.
func (w Write) model() (likeness, error) {
	if w.Create {
		dir, err := os.Stat(filepath.Dir(w.Path))
		return likeness{mode: w.Mode, owner: dir}, err
	}
	file, err := os.OpenFile(w.Path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return likeness{}, errChanged
	}
	if err != nil {
		return likeness{}, err
	}
	info, err := file.Stat()
	err = errors.Join(err, file.Close())
	if err != nil {
		return likeness{}, err
	}
	// The mode binds root too, as far as mnemolint is concerned.
	if info.Mode()&0o222 == 0 {
		return likeness{}, errors.New("it is read-only")
	}
	return likeness{mode: info.Mode(), owner: info}, nil
}

func writeNew(name, content string, like likeness, durable bool) error {
	mode := fs.FileMode(0o666)
	if like.mode != 0 {
		mode = 0o600
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	if err == nil && like.owner != nil {
		keepOwner(file, like.owner)
	}
	if err == nil && like.mode != 0 {
		err = file.Chmod(like.mode)
	}
	if err == nil && durable {
		err = file.Sync()
	}
	closeErr := file.Close()
	if err == nil {
		err = closeErr
	}
	if err == nil {
		// A file system that keeps no times is no reason to stop.
		_ = os.Chtimes(name, time.Time{}, like.modified)
	}
	return err
}
