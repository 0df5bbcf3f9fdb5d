package ranking

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mnemolint/lint/internal/parallel"
	"mnemolint/lint/internal/words"
	"mnemolint/lint/memory"
)

// Hit is a note that matches.
type Hit struct {
	Note  *memory.File
	Score float64
	// Match is the word to show, in the line that matches best. It is empty if none does.
	Match memory.Span
}

// The ranking is BM25, with the headline as a field of its own.
const (
	saturation, lengthEffect = 1.6, 0.8
	headlineWeight           = 5
	// asideWeight lowers the score of hubs, which are rarely the wanted result.
	asideWeight = 0.6
)

type tally struct {
	headline, body []float64
	length         int
	// typed is the best exact match of the query in the note, and grade is its quality.
	typed memory.Span
	grade int
}

// Rank returns at most limit notes, best first.
func (q Query) Rank(folder *memory.Folder, limit int) []Hit {
	notes := folder.Notes
	entries := entryLines(folder)
	tallies := parallel.Map(notes, func(note *memory.File) (t tally) {
		t.headline, _ = q.count(strings.Join([]string{
			note.Stem(), note.Name(), note.WholeValue("description"), entries[note],
		}, "\n"))
		t.body, t.length = q.count(note.Text[bodyStart(note):])
		if len(q.signs) == 0 || slices.Max(t.headline)+slices.Max(t.body) > 0 {
			t.typed, t.grade = q.place(note)
		}
		return t

	})
	rarity := make([]float64, len(q.signs))
	averageLength := 1.0
	for _, t := range tallies {
		averageLength += float64(t.length) / float64(len(notes))
		for i := range rarity {
			rarity[i] += min(1, t.headline[i]+t.body[i])
		}
	}
	for i, holders := range rarity {
		rarity[i] = q.signs[i].weight * math.Log(1+(float64(len(notes))-holders+0.5)/(holders+0.5))
	}

	var hits []Hit
	for n, t := range tallies {
		score := 0.0
		telling := false
		found := map[int]bool{}
		for i, s := range q.signs {
			uses := headlineWeight*t.headline[i] +
				t.body[i]/(1-lengthEffect+lengthEffect*float64(t.length)/averageLength)
			if uses > 0 {
				score += rarity[i] * uses / (uses + saturation)
				telling = telling || !s.vague
				found[s.word] = true
			}
		}
		if notes[n].Kind == memory.Hub {
			score *= asideWeight
		}
		rank := t.grade
		if !notes[n].Retired() {
			rank += 4
		}
		// A note that has all the words ranks above one that repeats a single word.
		if telling || t.grade > 0 {
			hits = append(hits, Hit{
				Note: notes[n], Score: tier*float64(rank) + score*math.Sqrt(float64(len(found))), Match: t.typed,
			})
		}
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(b.Score, a.Score) })
	hits = hits[:min(len(hits), limit)]
	parallel.Times(len(hits), func(i int) {
		if hits[i].Match.End == 0 {
			hits[i].Match = q.bestMatch(hits[i].Note, rarity)
		}
	})
	return hits
}

func bodyStart(note *memory.File) int {
	if len(note.Blocks) == 0 {
		return len(note.Text)
	}
	return note.Blocks[0].Start
}

// entryLines returns the text of each note's entries, leaving out lines that also list other notes.
func entryLines(folder *memory.Folder) map[*memory.File]string {
	lines := map[*memory.File]string{}
	for _, file := range folder.Files {
		for _, entry := range file.Entries {
			if entry.Leads && lines[entry.To] == "" {
				lines[entry.To] = file.Slice(file.Line(entry.Start))
			}
		}
	}
	return lines
}

func (q Query) bestMatch(note *memory.File, rarity []float64) memory.Span {
	worth := func(span memory.Span) (sum float64) {
		counts, _ := q.count(note.Slice(span))
		for i, count := range counts {
			sum += min(1, count) * rarity[i]
		}
		return sum
	}
	var line, word memory.Span
	best := 0.0
	start := bodyStart(note)
	for text := range strings.Lines(note.Text[start:]) {
		span := memory.Span{Start: start, End: start + len(text)}
		value := worth(span)
		if value > best {
			best, line = value, span
		}
		start = span.End
	}
	best = 0
	for start, end := words.Next(note.Text[:line.End],
		line.Start); start < end; start, end = words.Next(note.Text[:line.End], end) {
		value := worth(memory.Span{Start: start, End: end})
		if value > best {
			best = value
			word = memory.Span{Start: start, End: end}
		}
	}
	return word
}
