package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// likeness holds the metadata that a new file copies from another: permissions (unless zero),
// owner and modification time.
type likeness struct {
	mode  fs.FileMode
	owner fs.FileInfo
	// modified is zero to use the current time.
	modified time.Time
}

// model returns the metadata for the written file. It fails for a read-only file, since a rename
// would otherwise replace it.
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
	// Check the mode bits directly, so that a read-only file is protected even from root.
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
		// The error is ignored, since some file systems do not store modification times.
		_ = os.Chtimes(name, time.Time{}, like.modified)
	}
	return err
}
