package memory

import (
	"slices"

	"mnemolint/lint/internal/parallel"
)

// Outgoing returns the other notes that a file links to or cites, each once.
func (f *Folder) Outgoing(from *File) []*File {
	from = f.current(from)
	var notes []*File
	seen := map[*File]bool{from: true, nil: true}
	for _, link := range slices.Concat(from.Links, f.Citations(from)) {
		note := link.Note()
		if !seen[note] {
			seen[note] = true
			notes = append(notes, note)
		}
	}
	return notes
}

// Backlinks returns the notes and hubs that link to a note or cite it, sorted by path.
func (f *Folder) Backlinks(to *File) []*File { return slices.Clip(f.backlinks()[f.At(to.Path)]) }

func (f *Folder) traceBacklinks() map[*File][]*File {
	backlinks := make(map[*File][]*File, len(f.all))
	for i, targets := range parallel.Map(f.all, f.Outgoing) {
		for _, to := range targets {
			if f.all[i].isNote() {
				backlinks[to] = append(backlinks[to], f.all[i])
			}
		}
	}
	return backlinks
}
