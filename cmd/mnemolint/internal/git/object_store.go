package git

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strconv"
	"strings"
)

// objectStore reads blobs through one "git cat-file --batch".
type objectStore struct {
	repo    *Repository
	process *process
}

// largestBlob limits how much of a blob is read. It is far above the size of any usable note, config or baseline.
const largestBlob = 64 << 20

func (*objectStore) kind(_ string, file object) (fs.FileMode, error) {
	if file.mode == symlinkMode {
		return fs.ModeSymlink, nil
	}
	return 0, nil
}

func (s *objectStore) open(name string, file object) (io.ReadCloser, error) {
	blob, err := s.read(name, file)
	return io.NopCloser(bytes.NewReader(blob)), err
}

func (s *objectStore) readLink(name string, file object) (string, error) {
	blob, err := s.read(name, file)
	return string(blob), err
}

func (s *objectStore) read(name string, file object) (blob []byte, err error) {
	switch {
	case file.unmerged:
		return nil, errors.New("git has an unresolved merge for it")
	case file.filtered:
		// "cat-file --batch" reports the size from before filtering, so a filtered file needs its own process.
		var text string
		text, err = s.repo.run("cat-file", "--filters", "--path="+name, file.id)
		blob = []byte(text)
	default:
		err = s.process.ask(file.id+"\n", func(answers *bufio.Reader) error {
			blob, err = readBlob(answers)
			return err
		})
	}
	if err != nil {
		s.repo.fail(
			fmt.Errorf(
				"git cannot give %s (%w); a partial clone lacks old files until they are fetched, and a filter "+
					"must be able to run", name, err,
			),
		)
	}
	return blob, err
}

var errMissingObject = errors.New("the object is missing from this clone")

func readBlob(answers *bufio.Reader) ([]byte, error) {
	header, err := answers.ReadString('\n')
	if err != nil {
		return nil, err
	}
	size, err := strconv.Atoi(strings.TrimSpace(header[strings.LastIndexByte(header, ' ')+1:]))
	if err != nil {
		return nil, errMissingObject
	}
	blob := make([]byte, min(size, largestBlob))
	if _, err := io.ReadFull(answers, blob); err != nil {
		return nil, err
	}
	_, err = answers.Discard(size - len(blob) + len("\n"))
	return blob, err
}

func (*objectStore) close() {}

// stored returns a file system over git's blobs. It marks the files that need a filter, such as git-crypt's.
func (r *Repository) stored(files map[string]object) (*treeFS, error) {
	var names strings.Builder
	for name, file := range files {
		extension := strings.ToLower(path.Ext(name))
		if file.mode != symlinkMode && (extension == ".md" || extension == ".yaml" || extension == ".json") {
			names.WriteString(name + "\x00")
		}
	}
	output, err := r.feed(strings.NewReader(names.String()), "check-attr", "--stdin", "-z", "filter")
	for records := strings.Split(output, "\x00"); len(records) >= 3; records = records[3:] {
		file := files[records[0]]
		file.filtered = records[2] != "unspecified" && records[2] != "unset"
		files[records[0]] = file
	}
	return newTree(files, r.blobs), err
}
