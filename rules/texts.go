package rules

import (
	"mnemolint/lint"
	"mnemolint/lint/memory"
	"mnemolint/rules/internal/similar"
	"mnemolint/rules/internal/words"
)

// texts is the one tokenisation that the judging rules share: a document for
// each ordinary note that says something, in order of path.
type texts struct {
	notes     []*memory.File
	documents []*words.Document
	position  map[*memory.File]int
}

func readTexts(pass *lint.Pass) *texts {
	t := &texts{position: make(map[*memory.File]int, len(pass.Folder.Notes))}
	for _, note := range pass.Folder.Notes {
		if note.Kind == memory.Note && note.Err == nil && !isEmpty(note) {
			t.position[note] = len(t.notes)
			t.notes = append(t.notes, note)
		}
	}
	t.documents = make([]*words.Document, len(t.notes))
	t.each(pass, func(i int) { t.documents[i] = words.Read(t.notes[i]) })
	return t
}

func (t *texts) each(pass *lint.Pass, visit func(position int)) {
	pass.Each(t.notes, func(note *memory.File) { visit(t.position[note]) })
}

func indexTexts(pass *lint.Pass) *similar.Index {
	t := lint.Shared(pass, readTexts)
	return similar.New(t.documents, func(visit func(int)) { t.each(pass, visit) })
}
