// Package words turns notes into the terms that the judging rules compare.
// It needs no dictionary and works in any script.
package words

import (
	"cmp"
	"slices"

	"mnemolint/lint/memory"
)

// Term is the hash of a word's stem. Its lowest bit is set if it holds a digit.
type Term uint32

// IsFigure reports whether the term is a number, or a name with a digit in it.
func (t Term) IsFigure() bool { return t&1 == 1 }

// Token is a term at its offset in the note.
type Token struct {
	Term   Term
	Offset int32
}

// Document is a note as a list of tokens, without function words.
type Document struct {
	Note *memory.File
	// Body leaves out code blocks, comments and the targets of links.
	Body []Token
	// Headline holds the terms of the file name, the name and the description.
	Headline []Term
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

	// A folder's tokens are all kept, so they are gathered here and then given no more room than they need.
	var room [1024]Token
	body := room[:0]
	for _, block := range note.Blocks {
		if block.IsCode() {
			continue
		}
		start := block.Start
		for ; len(holes) > 0 && holes[0].Start < block.End; holes = holes[1:] {
			body = appendTokens(body, note.Text[:holes[0].Start], start)
			start = max(start, holes[0].End)
		}
		body = appendTokens(body, note.Text[:block.End], start)
	}
	document := &Document{Note: note, Body: make([]Token, len(body))}
	copy(document.Body, body)
	for _, text := range headline(note) {
		document.Headline = append(document.Headline, Terms(text)...)
	}
	return document
}

func headline(note *memory.File) [3]string {
	withoutType := func(slug string) string {
		for _, noteType := range memory.Types() {
			if n := len(noteType); len(slug) > n && slug[:n] == noteType && (slug[n] == '_' || slug[n] == '-') {
				return slug[n:]
			}
		}
		return slug
	}
	return [3]string{note.Description(), withoutType(note.Name()), withoutType(note.Stem())}
}

// Terms tokenises any text.
func Terms(text string) []Term {
	var room [48]Token
	tokens := appendTokens(room[:0], text, 0)
	terms := make([]Term, len(tokens))
	for i, token := range tokens {
		terms[i] = token.Term
	}
	return terms
}

// In returns the body's tokens that lie in span.
func (d *Document) In(span memory.Span) []Token {
	at := func(token Token, offset int) int { return int(token.Offset) - offset }
	first, _ := slices.BinarySearchFunc(d.Body, span.Start, at)
	end, _ := slices.BinarySearchFunc(d.Body, span.End, at)
	return d.Body[first:end]
}

// Spelling returns a term as the note first writes it.
func (d *Document) Spelling(term Term) string {
	find := func(text string, tokens []Token) string {
		if i := slices.IndexFunc(tokens, func(token Token) bool { return token.Term == term }); i >= 0 {
			return wordAt(text, int(tokens[i].Offset))
		}
		return ""
	}
	if word := find(d.Note.Text, d.Body); word != "" {
		return word
	}
	var room [48]Token
	for _, text := range headline(d.Note) {
		if word := find(text, appendTokens(room[:0], text, 0)); word != "" {
			return word
		}
	}
	return ""
}
