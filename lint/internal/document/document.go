// Package document turns a note into the terms that are compared and searched.
package document

import (
	"cmp"
	"slices"
	"sort"

	"mnemolint/lint/internal/words"
	"mnemolint/lint/memory"
)

// Document is a note as a list of tokens, without function words.
type Document struct {
	Note *memory.File
	// Body leaves out code blocks, comments and the targets of links.
	Body []words.Token
	// Headline holds the terms of the file name, the name and the description.
	Headline []words.Term
}

// Read tokenises a note.
func Read(note *memory.File) *Document {
	holes := slices.Clone(note.Comments)
	for _, link := range note.Links {
		if link.Form == memory.Wikilink {
			holes = append(holes, link.Span)
		} else if link.Contains(link.TargetSpan.Start) {
			holes = append(holes, memory.Span{Start: link.TargetSpan.Start, End: link.End})
		}
	}
	slices.SortFunc(holes, func(a, b memory.Span) int { return cmp.Compare(a.Start, b.Start) })

	// Tokens stay in memory for the whole run, so they are collected on the stack and then copied
	// to a slice of the exact size.
	var room [1024]words.Token
	body := room[:0]
	for _, block := range note.Blocks {
		if block.IsCode() {
			continue
		}
		start := block.Start
		for ; len(holes) > 0 && holes[0].Start < block.End; holes = holes[1:] {
			body = words.AppendTokens(body, note.Text[:holes[0].Start], start)
			start = max(start, holes[0].End)
		}
		body = words.AppendTokens(body, note.Text[:block.End], start)
	}
	document := &Document{Note: note, Body: make([]words.Token, len(body))}
	copy(document.Body, body)
	for _, text := range headline(note) {
		document.Headline = append(document.Headline, words.Terms(text)...)
	}
	return document
}

func headline(note *memory.File) [3]string {
	return [3]string{note.Description(), memory.WithoutTypePrefix(note.Name()), memory.WithoutTypePrefix(note.Stem())}
}

// In returns the body's tokens that lie in span.
func (d *Document) In(span memory.Span) []words.Token {
	from := func(offset int) int {
		return sort.Search(len(d.Body), func(i int) bool { return int(d.Body[i].Offset) >= offset })
	}
	return d.Body[from(span.Start):from(span.End)]
}

// Spelling returns a term as the note first writes it.
func (d *Document) Spelling(term words.Term) string {
	find := func(text string, tokens []words.Token) string {
		i := slices.IndexFunc(tokens, func(token words.Token) bool { return token.Term == term })
		if i >= 0 {
			return words.At(text, int(tokens[i].Offset))
		}
		return ""
	}
	if word := find(d.Note.Text, d.Body); word != "" {
		return word
	}
	var room [48]words.Token
	for _, text := range headline(d.Note) {
		word := find(text, words.AppendTokens(room[:0], text, 0))
		if word != "" {
			return word
		}
	}
	return ""
}
