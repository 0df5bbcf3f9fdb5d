package memory

import (
	"io/fs"
	"path"
	"strings"

	"mnemolint/lint/internal/parallel"
	"mnemolint/lint/internal/secrets"
)

// ReadFile parses one file without a folder, so its links are not resolved. Any error is stored in the file's Err.
func ReadFile(fsys fs.FS, name string) *File {
	file := &File{Path: path.Base(name)}
	info, err := fs.Stat(fsys, name)
	if err != nil {
		file.Err = unreadable(err)
	} else {
		file.source, file.Err = readSource(fsys, name, info.Mode())
		if file.Err == nil {
			file.parse(nil)
		}
	}
	return file
}

// parse fills in the file from its source. It masks the secrets that it finds, and any values in known.
func (f *File) parse(known *secrets.Values) {
	f.decoded, f.Err = decode(f.source)
	if f.Err != nil {
		f.source = ""
		return
	}
	f.Text = f.decoded
	if hasOnlyCarriageReturns(f.Text) {
		f.Text = strings.ReplaceAll(f.Text, "\r", "\n")
	}
	found := known.AddRepeats(f.Text, secrets.Find(f.Text))
	f.Text = secrets.Mask(f.Text, found)

	body, err := f.parseFrontmatter()
	if err == nil {
		err = f.parseMarkdown(body)
	}
	if err != nil {
		*f = File{Path: f.Path, Kind: f.Kind, Excluded: f.Excluded, Err: err}
		return
	}
	for _, secret := range found {
		f.Secrets = append(f.Secrets, Secret{Span{secret.Start, secret.End}, secret.Kind})
	}
}

// hasOnlyCarriageReturns reports whether text has the CR-only line ends of classic Mac OS.
func hasOnlyCarriageReturns(text string) bool {
	return !strings.Contains(text, "\n") && strings.Contains(text, "\r")
}

// maskRepeatedSecrets masks unlabelled repeats of the folder's secrets, by parsing the affected files again. It
// searches only the files in suspect.
func maskRepeatedSecrets(files, suspect []*File) {
	var known secrets.Values
	for _, file := range files {
		for _, secret := range file.Secrets {
			known.Add(file.Unmasked(secret.Span))
		}
	}
	if known.Empty() {
		return
	}
	parallel.Each(suspect, func(file *File) {
		if len(known.AddRepeats(file.Text, nil)) > 0 {
			*file = File{Path: file.Path, Kind: file.Kind, Excluded: file.Excluded, source: file.source}
			file.parse(&known)
		}
	})
}
