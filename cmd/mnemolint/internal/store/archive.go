package store

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// CopiedFile is one file in an accepted copy or a snapshot.
type CopiedFile struct {
	Content string
	// Mode and Modified are zero if the copy does not record them.
	Mode     fs.FileMode
	Modified time.Time
	// Protected marks a path that a restore must not write or remove: a link, another folder, or an unreadable file.
	Protected bool
}

// ErrDamaged marks an accepted copy or a snapshot that fails its checks and must be replaced.
var ErrDamaged = errors.New("it is damaged")

// maxArchiveBytes limits the size of an accepted copy or a snapshot. A test lowers it.
var maxArchiveBytes = 512 << 20

// archiveFormat describes a folder stored as an uncompressed zip file.
// The zip checksums detect damage, and the zip comment holds the format's name and version.
type archiveFormat struct {
	name    string
	version int
}

// protectedComment is the zip comment of a member whose CopiedFile is Protected.
const protectedComment = "protected"

func (f archiveFormat) commentTemplate() string { return "mnemolint " + f.name + ", version %d" }

// read returns the files of the archive at a path, keyed by their paths in the folder.
func (f archiveFormat) read(path string) (map[string]CopiedFile, error) {
	content, err := os.ReadFile(path)
	var files map[string]CopiedFile
	if err == nil {
		files, err = f.decode(content)
	}
	if err != nil {
		return nil, fmt.Errorf("the %s %s cannot be read: %w", f.name, path, err)
	}
	return files, nil
}

func (f archiveFormat) decode(content []byte) (map[string]CopiedFile, error) {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, ErrDamaged
	}
	version := 0
	_, err = fmt.Sscanf(archive.Comment, f.commentTemplate(), &version)
	if err != nil {
		return nil, ErrDamaged
	}
	if version > f.version {
		return nil, laterVersionError(version, f.version)
	}
	files := make(map[string]CopiedFile, len(archive.File))
	buffer := make([]byte, 32<<10)
	for _, member := range archive.File {
		if !hasMatchingHeader(content, member) {
			return nil, ErrDamaged
		}
		files[member.Name], err = decodeMember(member, buffer)
		if err != nil {
			return nil, ErrDamaged
		}
	}
	return files, nil
}

func laterVersionError(found, supported int) error {
	return fmt.Errorf("it has format version %d, and this release reads up to %d; upgrade mnemolint", found, supported)
}

// hasMatchingHeader compares the two places where a zip file stores a member's name, since no checksum covers it.
func hasMatchingHeader(content []byte, member *zip.File) bool {
	start, err := member.DataOffset()
	if err != nil || start > int64(len(content)) {
		return false
	}
	return bytes.HasSuffix(content[:start], append([]byte(member.Name), member.Extra...))
}

func decodeMember(member *zip.File, buffer []byte) (CopiedFile, error) {
	knownComment := member.Comment == "" || member.Comment == protectedComment
	if member.Method != zip.Store || !filepath.IsLocal(member.Name) || !knownComment {
		return CopiedFile{}, ErrDamaged
	}
	reader, err := member.Open()
	if err != nil {
		return CopiedFile{}, err
	}
	var text strings.Builder
	_, err = io.CopyBuffer(&text, reader, buffer)
	file := CopiedFile{Content: text.String(), Protected: member.Comment == protectedComment}
	if member.ExternalAttrs != 0 {
		file.Mode = member.Mode().Perm()
	}
	// The extra field holds the modification time, if one was recorded.
	if len(member.Extra) > 0 {
		file.Modified = member.Modified
	}
	return file, err
}

func (f archiveFormat) encode(files map[string]CopiedFile) (string, error) {
	var content strings.Builder
	archive := zip.NewWriter(&content)
	err := archive.SetComment(fmt.Sprintf(f.commentTemplate(), f.version))
	if err != nil {
		return "", err
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		err = encodeMember(archive, path, files[path])
		if err != nil {
			return "", err
		}
	}
	err = archive.Close()
	if content.Len() > maxArchiveBytes {
		return "", fmt.Errorf("the folder is larger than the %d MiB that its %s may hold", maxArchiveBytes>>20, f.name)
	}
	return content.String(), err
}

func encodeMember(archive *zip.Writer, path string, file CopiedFile) error {
	header := &zip.FileHeader{Name: path, Method: zip.Store, Modified: file.Modified}
	if file.Mode != 0 {
		header.SetMode(file.Mode)
	}
	if file.Protected {
		header.Comment = protectedComment
	}
	writer, err := archive.CreateHeader(header)
	if err != nil {
		return err
	}
	_, err = io.WriteString(writer, file.Content)
	return err
}

// writeArchive replaces the archive at a path atomically.
func (j *Journal) writeArchive(format archiveFormat, path string, files map[string]CopiedFile) error {
	content, err := format.encode(files)
	if err != nil {
		return err
	}
	return j.locked(func() error {
		err := os.MkdirAll(filepath.Dir(path), 0o700)
		if err == nil {
			err = j.replace(path, content)
		}
		if err != nil {
			return &StateError{What: "the " + format.name, Dir: filepath.Dir(path), Cause: bare(err)}
		}
		return nil
	})
}
