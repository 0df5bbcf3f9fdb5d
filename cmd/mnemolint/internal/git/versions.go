package git

import (
	"bufio"
	"slices"
	"strings"
)

// OldFile is the version of a file that a commit had.
type OldFile struct {
	Path string
	// Blob is the id of its content. It is empty if the commit had no regular file at Path.
	Blob string
}

// rawArguments print, with NUL between them, the modes and ids of each changed file, and its path.
var rawArguments = []string{"-z", "--raw", "--no-renames", "--no-abbrev"}

// Head returns the id of the current commit, or "" before the first.
func (r *Repository) Head() string {
	id, _ := r.verify("HEAD")
	return id
}

// Base returns the commit that the run compares with, or "".
func (r *Repository) Base() string {
	id, _ := r.verify(r.base + "^{commit}")
	return id
}

// ChangedBetween returns the files that differ between two commits, as the older one had them.
func (r *Repository) ChangedBetween(older, newer string) []OldFile {
	output, err := r.versions.askUntilEcho(newer + " " + older)
	r.fail(err)
	return parseRawDiff(splitRecords(output))
}

// ChangedOnDisk returns the files that may differ between HEAD and the working tree, as HEAD has them.
func (r *Repository) ChangedOnDisk() []OldFile {
	return parseRawDiff(r.listAtHead(slices.Concat([]string{"diff-index"}, rawArguments, []string{"HEAD", "--"})...))
}

func parseRawDiff(records []string) []OldFile {
	var files []OldFile
	for ; len(records) >= 2; records = records[2:] {
		// The fields are the old and new mode, the old and new id, and the status.
		file := OldFile{Path: records[1]}
		fields := strings.Fields(records[0])
		if len(fields) == 5 && strings.HasPrefix(fields[0], ":100") {
			file.Blob = fields[2]
		}
		files = append(files, file)
	}
	return files
}

// ReadBlobs calls use with the content of each blob, in order. All are asked for at once, which saves a wait for each.
func (r *Repository) ReadBlobs(ids []string, use func(id string, content []byte)) {
	// A batch of requests must fit into the pipe's buffer, since no response is read until all are written.
	const batchSize = 60
	for batch := range slices.Chunk(ids, batchSize) {
		err := r.blobs.process.ask(strings.Join(batch, "\n")+"\n", func(answers *bufio.Reader) error {
			for _, id := range batch {
				content, err := readBlob(answers)
				if err != nil {
					return err
				}
				use(id, content)
			}
			return nil
		})
		r.fail(err)
	}
}
