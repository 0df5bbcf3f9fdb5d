package memory

import (
	"path"
	"regexp"
	"strings"

	"mnemolint/lint/internal/words"
)

// isConflictCopy reports whether a file name is that of a conflict copy from Syncthing, Dropbox or Nextcloud.
func isConflictCopy(name string) bool {
	name = strings.ToLower(name)
	if strings.Contains(name, ".sync-conflict-") || strings.Contains(name, ".conflict-") {
		return true
	}
	_, remark, _ := strings.Cut(name, "(")
	for _, sign := range []string{
		"conflicted copy", "case conflict", "copie en conflit", "copia en conflicto", "in konflikt stehende kopie",
	} {
		if strings.Contains(remark, sign) {
			return true
		}
	}
	return false
}

// suspectedCopies finds conflict copies whose names could also be those of ordinary notes: "X 2.md" from iCloud, "X
// (1).md" from Google Drive and "X-MACHINE.md" from OneDrive.
func (f *Folder) suspectedCopies() map[*File]bool {
	copies := map[*File]bool{}
	for _, note := range f.Notes {
		if note.Listed || note.Err != nil {
			continue
		}
		stem := note.Stem()
		for i := 1; i < len(stem) && !copies[note]; i++ {
			if stem[i] != ' ' && stem[i] != '-' && stem[i] != '(' {
				continue
			}
			original := f.names.byPath[nfc(path.Join(note.dir, stem[:i]+path.Ext(note.Path)))]
			if original != nil && isCopySuffix(stem[i:], note, original) && nearlyRepeats(note, original) {
				copies[note] = true
			}
		}
	}
	return copies
}

var copyNumber = regexp.MustCompile(`^( \d{1,2}| ?\(\d{1,2}\))$`)

// A machine name usually has capitals. A lower-case suffix counts only if both notes have the same name field.
func isCopySuffix(suffix string, note, original *File) bool {
	isMachine := suffix[0] == '-' &&
		(suffix != strings.ToLower(suffix) || note.Name() != "" && note.Name() == original.Name())
	return isMachine || copyNumber.MatchString(suffix)
}

func nearlyRepeats(a, b *File) bool {
	termsOf := func(file *File) words.Set {
		return words.Union(words.Terms(file.Description()), words.Terms(file.Text[file.Frontmatter.End:]))
	}
	first := termsOf(a)
	second := termsOf(b)
	shared := first.Shared(second)
	return a.Text == b.Text || shared > 0 && 4*shared >= 3*min(len(first), len(second)) &&
		2*shared >= max(len(first), len(second))
}
