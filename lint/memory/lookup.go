package memory

import "slices"

// BlockAt returns the index of the block that holds offset or comes next, or len(Blocks).
func (f *File) BlockAt(offset int) int {
	i, _ := slices.BinarySearchFunc(f.Blocks, offset+1, func(block Block, end int) int { return block.End - end })
	return i
}

// LinksIn returns the links that start in span.
func (f *File) LinksIn(span Span) []Link { return startingIn(f.Links, span) }

// EntriesIn returns the entries that start in span.
func (f *File) EntriesIn(span Span) []Link { return startingIn(f.Entries, span) }

func startingIn(links []Link, span Span) []Link {
	startsAt := func(link Link, offset int) int { return link.Start - offset }
	first, _ := slices.BinarySearchFunc(links, span.Start, startsAt)
	end, _ := slices.BinarySearchFunc(links, span.End, startsAt)
	return links[first:end]
}

// InFence reports whether offset lies in fenced code, its fences included.
// The end of the text does if a fence is left open there.
func (f *File) InFence(offset int) bool { return Within(f.fences, offset) }

// SharesLineWithSecret reports whether any line that span touches holds a secret. Such a line is never quoted, since
// the text around a secret may be part of it.
func (f *File) SharesLineWithSecret(span Span) bool {
	if len(f.Secrets) == 0 {
		return false
	}
	next, _ := slices.BinarySearchFunc(f.Secrets, f.Line(span.Start).Start+1, func(secret Secret, end int) int {
		return secret.End - end
	})
	return next < len(f.Secrets) && f.Secrets[next].Start < lineEnd(f.Text, span.End)
}

// Within reports whether offset lies in one of the spans, which are in order.
func Within(spans []Span, offset int) bool {
	i, _ := slices.BinarySearchFunc(spans, offset+1, func(span Span, end int) int { return span.End - end })
	return i < len(spans) && spans[i].Contains(offset)
}
