package memory

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func (f *Folder) resolveLinks(from *File) {
	for i := range from.Links {
		link := &from.Links[i]
		link.To = nil
		link.Missing = false
		link.Inexact = false
		link.Ambiguous = false
		if link.Form == Wikilink {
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
	link.To = f.names.byPath[nfc(inner)]
	if link.To != nil || f.listing.others[nfc(inner)] {
		return
	}
	if f.existsAtRepositoryRoot(target) {
		link.To = f.byLongPath(target)
		return
	}
	stem := trimMarkdownExtension(path.Base(inner))
	// A markdown link names a file, so a note that only matches by its name field does not count.
	found := f.names.inexact(stem, f.inDirectory(path.Dir(inner)))
	if len(found) == 1 && WithoutTypePrefix(fold(found[0].Stem())) == WithoutTypePrefix(fold(stem)) {
		link.To = found[0]
		link.Inexact = true
		return
	}
	// With no repository to check in, assume that files such as CLAUDE.md exist.
	trusted := f.options.Repository == "" && isProjectDocument(path.Base(inner))
	// A target with a raw space or no extension counts as a link to a note only if it starts an entry.
	mayMeanNote := isMarkdown(inner) || path.Ext(inner) == ""
	meansNote := isMarkdown(inner) && !link.sloppy || link.Leads && mayMeanNote
	link.Missing = meansNote && !trusted && !f.holds(inner)
}

func (f *Folder) resolveWikilink(from *File, link *Link) {
	if link.Target == "" {
		return
	}
	if found := f.byWikiName(from, link.Target); len(found) > 0 {
		link.To = found[0]
		link.Ambiguous = len(found) > 1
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
	found := f.names.inexact(bare, namesakes.live)
	if len(found) == 0 && strings.Contains(bare, "/") {
		found = f.names.inexact(path.Base(bare), f.inDirectory(path.Dir(inner), path.Dir(bare)))
	}
	if len(found) > 0 {
		link.To = found[0]
		link.Inexact = len(found) == 1
		link.Ambiguous = len(found) > 1
		return
	}
	link.Missing = !f.holds(inner+".md") &&
		!f.existsAtRepositoryRoot(bare+".md") && (!strings.ContainsAny(bare, "./") || !f.existsAtRepositoryRoot(bare))
}

// byWikiName resolves by path, file stem and name, in that order.
func (f *Folder) byWikiName(from *File, target string) namesakes {
	target = nfc(target)
	bare := trimMarkdownExtension(target)
	beside, _ := f.locate(from, bare)
	file := cmp.Or(f.names.byPath[nfc(beside)+".md"], f.names.byPath[bare+".md"])
	if file != nil {
		return namesakes{file}
	}
	byStem := f.names.byStem[bare].nearest(from)
	byName := f.names.byName[target].nearest(from)
	if len(byStem) == 0 || byStem[0].retired && len(byName) > 0 && !byName[0].retired {
		return byName
	}
	return byStem
}

// WikiTarget returns what to write between [[ and ]] in from so that it leads
// exactly to the note to, or "" if its name cannot stand in a wikilink.
func (f *Folder) WikiTarget(from, to *File) string {
	for _, target := range []string{to.Stem(), trimMarkdownExtension(to.Path), to.Path, to.Name()} {
		if f.WikilinkLeads(from, target, to) {
			return target
		}
	}
	return ""
}

// WikilinkLeads reports whether [[target]], written in from, leads exactly to one note and no other.
func (f *Folder) WikilinkLeads(from *File, target string, to *File) bool {
	return isWritableInWikilink(target) && slices.Equal(f.byWikiName(from, target), namesakes{to})
}

func isWritableInWikilink(target string) bool {
	return target != "" && target == strings.TrimSpace(target) && utf8.ValidString(target) &&
		!strings.ContainsAny(target, "[]|#`\\") && !strings.ContainsFunc(target, unicode.IsControl)
}

// locate returns the path in the folder that target names from within a file.
func (f *Folder) locate(from *File, target string) (inner string, inside bool) {
	if isAbsolute(target) {
		return "", false
	}
	inner = path.Join(path.Dir(from.Path), target)
	if inner != ".." && !strings.HasPrefix(inner, "../") {
		return inner, true
	}
	// The path may leave the folder and come back.
	return strings.CutPrefix(path.Join(f.dir, inner), f.dir+"/")
}

// byLongPath resolves a path that includes the folder's own name, such as .claude/memory/deploy.md.
func (f *Folder) byLongPath(target string) *File {
	for _, folderName := range []string{path.Base(f.dir), "memory"} {
		i := strings.LastIndex("/"+target, "/"+folderName+"/")
		if i >= 0 {
			return f.names.byPath[nfc(target[i+len(folderName)+1:])]
		}
	}
	return nil
}

// HasDirectory reports whether a path is a directory of the folder.
func (f *Folder) HasDirectory(dir string) bool {
	return nfc(f.listing.directories[nfc(dir)]) == nfc(dir)
}

// HasDirectoryFor reports whether the directory that a link in from points into is part of the folder.
func (f *Folder) HasDirectoryFor(from *File, link Link) bool {
	inner, inside := f.locate(from, strings.ReplaceAll(link.Target, `\`, "/"))
	return inside && f.HasDirectory(path.Dir(inner))
}

// IsRelative reports whether a markdown link starts at the file that holds it, and so must change if that file moves.
func (f *Folder) IsRelative(from *File, link Link) bool {
	if link.Target == "" || link.TargetSpan.End == 0 || isAbsolute(link.Target) {
		return false
	}
	return link.Missing || strings.HasPrefix(link.Target, ".") && !f.existsAtRepositoryRoot(link.Target) ||
		f.exists(path.Join(f.dir, path.Dir(from.Path), link.Target))
}

func isAbsolute(target string) bool {
	return strings.HasPrefix(target, "/") || strings.HasPrefix(target, "~/") || strings.HasPrefix(target, "$") ||
		isURL(target) || hasDriveLetter(target)
}

func (f *Folder) existsAtRepositoryRoot(target string) bool {
	return f.options.Repository != "" && f.options.Repository != f.dir &&
		f.exists(path.Join(f.options.Repository, target))
}

// holds reports whether a path exists in the folder, even in a part that was not loaded, such as a nested folder.
func (f *Folder) holds(inner string) bool {
	_, err := fs.Stat(f.fsys, path.Join(f.dir, inner))
	// A path that cannot be accessed may still exist, so it does not count as missing.
	return !f.listing.removed[nfc(inner)] && (err == nil || errors.Is(err, fs.ErrPermission))
}

func (f *Folder) exists(name string) bool {
	_, err := fs.Stat(f.fsys, name)
	return err == nil
}

func isURL(target string) bool {
	scheme, rest, found := strings.Cut(target, ":")
	isScheme := found && len(scheme) > 1 && !strings.HasPrefix(rest, " ") &&
		!strings.ContainsFunc(scheme, func(r rune) bool {
			return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '+' &&
				r != '-' && r != '.'
		})
	return isScheme || strings.HasPrefix(target, "//") || strings.HasPrefix(target, "www.")
}

func hasDriveLetter(target string) bool {
	return len(target) > 2 && target[1] == ':' && (target[2] == '/' || target[2] == '\\')
}

var attachmentExtensions = []string{".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".pdf", ".mp3", ".mp4", ".canvas"}

// looksLikeNoteName reports whether double brackets hold a wikilink, and not a shell test, character class, nested
// array, placeholder or attachment.
func looksLikeNoteName(text string, link Link) bool {
	target := link.Target
	before, _ := utf8.DecodeLastRuneInString(text[:link.Start])
	indexes := before < utf8.RuneSelf && (unicode.IsLetter(before) || unicode.IsDigit(before))
	padded := link.TargetSpan.Start > link.Start+len("[[")
	return !indexes && !padded && strings.ContainsFunc(target, unicode.IsLetter) &&
		!strings.ContainsAny(target[:1], ":'-^") && !strings.ContainsAny(target, "$=\"{}<>*\\`") &&
		!slices.Contains(attachmentExtensions, strings.ToLower(path.Ext(target)))
}
