// Package prose is the public interface of the text analysis. It judges, compares and searches a folder's notes, in any
// language and without a dictionary.
package prose

import (
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/clipperhouse/uax29/v2/sentences"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/dates"
	"mnemolint/lint/internal/document"
	"mnemolint/lint/internal/facts"
	"mnemolint/lint/internal/parallel"
	"mnemolint/lint/internal/similar"
	"mnemolint/lint/internal/words"
	"mnemolint/lint/memory"
)

// Notes is the analysis of one folder. Each part of it is done when first asked for.
// It is safe for concurrent use.
type Notes struct {
	folder *memory.Folder
	// notes holds the non-empty live notes that are not hubs, sorted by path.
	notes       []*memory.File
	position    map[string]int
	documents   []func() *document.Document
	suggestions []func() []Suggestion
	matches     []func() []match
	index       func() *similar.Collection
	neighbours  func() map[*memory.File][]*memory.File
}

// Read prepares the analysis of a folder.
func Read(folder *memory.Folder) *Notes {
	n := &Notes{folder: folder, position: make(map[string]int, len(folder.Notes))}
	for _, note := range folder.Notes {
		if note.Kind != memory.Note || note.Err != nil || note.Empty() || note.Retired() {
			continue
		}
		position := len(n.notes)
		n.position[note.Path] = position
		n.notes = append(n.notes, note)
		n.suggestions = append(n.suggestions, sync.OnceValue(func() []Suggestion { return n.suggest(position) }))
		n.matches = append(n.matches, sync.OnceValue(func() []match { return n.findMatches(position) }))
		n.documents = append(n.documents, sync.OnceValue(func() *document.Document { return document.Read(note) }))
	}
	n.index = sync.OnceValue(func() *similar.Collection {
		return similar.New(parallel.Map(n.documents, func(read func() *document.Document) *document.Document {
			return read()
		}))
	})
	n.neighbours = sync.OnceValue(n.findNeighbours)
	return n
}

// Verdict is zero for a note that seems to hold one fact.
type Verdict struct {
	// Confidence is the chance, from 0 to 1, that the note holds several.
	Confidence float64
	// Evidence gives the reason, in plain words.
	Evidence string
}

// Sure returns the confidence from which a verdict was rarely wrong on the notes that the model was fitted to.
func Sure() float64 { return facts.Sure() }

// Judge looks at a note by itself, so that other notes never change its verdict.
func (n *Notes) Judge(note *memory.File) Verdict {
	i, ordinary := n.position[note.Path]
	if !ordinary {
		return Verdict{}
	}
	return Verdict(facts.Judge(n.documents[i]()))
}

// FactStarts returns the opening words of each fact of a note that seems to hold several, and else nil.
func (n *Notes) FactStarts(note *memory.File) []memory.Span {
	if n.Judge(note).Confidence == 0 {
		return nil
	}
	return facts.Starts(n.documents[n.position[note.Path]]())
}

// Copy says which earlier note another nearly repeats.
type Copy struct {
	Original *memory.File
	// Share is how much of their words the two have in common.
	Share float64
	// Contradicts is set if one of them negates what the other says.
	Contradicts bool
}

// Copied reports whether a note nearly repeats an earlier one.
func (n *Notes) Copied(note *memory.File) (Copy, bool) {
	i, ordinary := n.position[note.Path]
	if ordinary {
		original, share, found := n.index().Original(i)
		if found {
			return Copy{
				Original:    n.notes[original],
				Share:       share,
				Contradicts: similar.Contradict(n.documents[i](), n.documents[original]()),
			}, true
		}
	}
	return Copy{}, false
}

// CallsRemoved reports whether the sentence at offset mentions a removal, describes the past, or is struck through.
func CallsRemoved(passage string, offset int) bool {
	sentence := sentenceAt(passage, offset)
	return cues.In(sentence, cues.Removed|cues.Past) || strings.Contains(sentence, "~~")
}

func sentenceAt(passage string, offset int) string {
	for all := sentences.FromString(words.Unwrap(passage)); all.Next(); {
		if all.End() > offset {
			return all.Value()
		}
	}
	return ""
}

// HasDate reports whether text holds a calendar date.
func HasDate(text string) bool { return dates.HasAbsolute(text) }

// sayingOpening matches the start of a general saying, such as "What works…" or "A test that passes…".
var sayingOpening = regexp.MustCompile(
	`(?i)^\W*(what|ce qui|ce que|(an?|any|every|each|une?|toute?)( [\pL-]+){1,3} (that|who|which|you|qui))\b`,
)

// RelativeDates returns the phrases of text, such as "next week", whose meaning depends on the day of writing.
// Those in quotations, examples and sayings are left out.
func RelativeDates(text string) []memory.Span {
	var spans []memory.Span
	for _, phrase := range dates.Relative(text) {
		const reach = 500
		from := max(0, phrase.Start-reach)
		sentence := sentenceAt(text[from:min(len(text), phrase.End+reach)], phrase.Start-from)
		if !cues.In(sentence, cues.General) && !sayingOpening.MatchString(sentence) {
			spans = append(spans, memory.Span(phrase))
		}
	}
	return spans
}

// BestCuts returns the places at which a note that seems to hold several facts is best divided, the strongest first.
// A dated log or a status page has none, and then isLog is set.
func (n *Notes) BestCuts(note *memory.File) (cuts []memory.Span, isLog bool) {
	i, ordinary := n.position[note.Path]
	if ordinary {
		return facts.BestCuts(n.documents[i]())
	}
	return nil, false
}

// DayMeant returns an absolute date, such as "on 2026-03-02", for a relative date that was written on the given day. It
// returns "" if there is none.
func DayMeant(phrase string, written time.Time) string { return dates.Meaning(phrase, written) }
