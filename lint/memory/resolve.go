package memory

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func (f *Folder) resolveLinks(from *File) {
	for i := range from.Links {
		if link := &from.Links[i]; link.Form == Wikilink {
			f.resolveWikilink(from, link)
		} else {
			f.resolveMarkdownLink(from, link)
		}
	}
}

func (f *Folder) resolveMarkdownLink(from *File, link *Link) {
	target := strings.ReplaceAll(link.Target, `\`, "/")
	if target == "" || isURL(target) || strings.HasSuffix(target, "/") {
		return
	}
	inner, inside := f.locate(from, target)
	if !inside {
		link.To = f.byLongPath(target)
		return
	}
	if link.To = f.names.byPath[nfc(inner)]; link.To != nil || f.listing.others[nfc(inner)] {
		return
	}
	if f.existsAtRepositoryRoot(target) {
		link.To = f.byLongPath(target)
		return
	}
	stem := trimMarkdownExtension(path.Base(inner))
	link.To = f.names.inexact(stem, func(file *File) bool {
		return fold(path.Dir(file.Path)) == fold(path.Dir(inner)) && foldWithoutType(file.Stem()) == foldWithoutType(stem)
	})
	link.Inexact = link.To != nil
	// Without a repository to look in, CLAUDE.md and the like must be taken on trust.
	trusted := f.options.Repository == "" && isProjectDocument(path.Base(inner))
	link.Missing = link.To == nil && isMarkdown(inner) && !trusted && !f.holds(inner)
}

func (f *Folder) resolveWikilink(from *File, link *Link) {
	if link.Target == "" {
		return
	}
	if link.To = f.byWikiName(from, link.Target); link.To != nil {
		return
	}
	if !looksLikeNoteName(from.Text, *link) {
		return
	}
	bare := trimMarkdownExtension(link.Target)
	inner, inside := f.locate(from, bare)
	if !inside || f.listing.others[nfc(inner)] || f.listing.others[nfc(inner)+".md"] || isProjectDocument(bare+".md") {
		return
	}
	if link.To = f.names.inexact(bare, func(*File) bool { return true }); link.To == nil && strings.Contains(bare, "/") {
		link.To = f.names.inexact(path.Base(bare), func(file *File) bool {
			dir := fold(path.Dir(file.Path))
			return dir == fold(path.Dir(bare)) || dir == fold(path.Dir(inner))
		})
	}
	link.Inexact = link.To != nil
	link.Missing = link.To == nil && !f.holds(inner+".md") &&
		!f.existsAtRepositoryRoot(bare+".md") && (!strings.ContainsAny(bare, "./") || !f.existsAtRepositoryRoot(bare))
}

// byWikiName resolves by path, file stem and name, in that order.
func (f *Folder) byWikiName(from *File, target string) *File {
	target = nfc(target)
	bare := trimMarkdownExtension(target)
	if beside, inside := f.locate(from, bare); inside {
		if file := f.names.byPath[nfc(beside)+".md"]; file != nil {
			return file
		}
	}
	if file := f.names.byPath[bare+".md"]; file != nil {
		return file
	}
	if file := closest(f.names.byStem[bare], from); file != nil {
		return file
	}
	return closest(f.names.byName[target], from)
}

// Find returns the notes that a name means: the one at that path, else those
// with that file name or stem, else those whose frontmatter has that name.
func (f *Folder) Find(name string) []*File {
	name = nfc(name)
	stem := trimMarkdownExtension(name)
	if file := cmp.Or(f.names.byPath[name], f.names.byPath[stem+".md"]); file != nil {
		return []*File{file}
	}
	if namesakes := f.names.byStem[stem]; namesakes != nil {
		return slices.Clip(namesakes)
	}
	return slices.Clip(f.names.byName[name])
}

// WikiTarget returns what to write between [[ and ]] in from so that it leads
// exactly to the note to, or "" if its name cannot stand in a wikilink.
func (f *Folder) WikiTarget(from, to *File) string {
	for _, target := range []string{to.Stem(), trimMarkdownExtension(to.Path), to.Path, to.Name()} {
		if isWritableInWikilink(target) && f.byWikiName(from, target) == to {
			return target
		}
	}
	return ""
}

func isWritableInWikilink(target string) bool {
	return target != "" && target == strings.TrimSpace(target) && utf8.ValidString(target) &&
		!strings.ContainsAny(target, "[]|#`\\") && !strings.ContainsFunc(target, unicode.IsControl)
}

// locate returns the path in the folder that target names from within a file.
func (f *Folder) locate(from *File, target string) (inner string, inside bool) {
	if strings.HasPrefix(target, "/") || strings.HasPrefix(target, "~/") || strings.HasPrefix(target, "$") || isURL(target) || hasDriveLetter(target) {
		return "", false
	}
	inner = path.Join(path.Dir(from.Path), target)
	if inner != ".." && !strings.HasPrefix(inner, "../") {
		return inner, true
	}
	// The path may leave the folder and come back.
	return strings.CutPrefix(path.Join(f.dir, inner), f.dir+"/")
}

// byLongPath finds the note in a path that runs through the folder by its
// name, such as .claude/memory/deploy.md.
func (f *Folder) byLongPath(target string) *File {
	for _, folderName := range []string{path.Base(f.dir), "memory"} {
		if i := strings.LastIndex("/"+target, "/"+folderName+"/"); i >= 0 {
			return f.names.byPath[nfc(target[i+len(folderName)+1:])]
		}
	}
	return nil
}

// HasDirectoryFor reports whether the directory that a link in from points into is part of the folder.
func (f *Folder) HasDirectoryFor(from *File, link Link) bool {
	inner, inside := f.locate(from, strings.ReplaceAll(link.Target, `\`, "/"))
	return inside && f.listing.directories[nfc(path.Dir(inner))]
}

func (f *Folder) existsAtRepositoryRoot(target string) bool {
	return f.options.Repository != "" && f.options.Repository != f.dir && f.exists(path.Join(f.options.Repository, target))
}

// holds also sees what the walk did not enter, such as another folder within this one.
func (f *Folder) holds(inner string) bool {
	return !f.listing.removed[nfc(inner)] && f.exists(path.Join(f.dir, inner))
}

func (f *Folder) exists(name string) bool {
	_, err := fs.Stat(f.fsys, name)
	return err == nil
}

func isURL(target string) bool {
	scheme, rest, found := strings.Cut(target, ":")
	isScheme := found && len(scheme) > 1 && !strings.HasPrefix(rest, " ") && !strings.ContainsFunc(scheme, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '+' && r != '-' && r != '.'
	})
	return isScheme || strings.HasPrefix(target, "//") || strings.HasPrefix(target, "www.")
}

func hasDriveLetter(target string) bool {
	return len(target) > 2 && target[1] == ':' && (target[2] == '/' || target[2] == '\\')
}

var attachmentExtensions = []string{".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".pdf", ".mp3", ".mp4", ".canvas"}

// looksLikeNoteName tells a wikilink from the other uses of double brackets:
// shell tests, character classes, nested arrays, indexing, placeholders, attachments.
func looksLikeNoteName(text string, link Link) bool {
	target := link.Target
	before, _ := utf8.DecodeLastRuneInString(text[:link.Start])
	indexes := before < utf8.RuneSelf && (unicode.IsLetter(before) || unicode.IsDigit(before))
	padded := link.TargetSpan.Start > link.Start+len("[[")
	return !indexes && !padded && strings.ContainsFunc(target, unicode.IsLetter) &&
		!strings.ContainsAny(target[:1], ":'-^") && !strings.ContainsAny(target, "$=\"{}<>*\\`") &&
		!slices.Contains(attachmentExtensions, strings.ToLower(path.Ext(target)))
}
