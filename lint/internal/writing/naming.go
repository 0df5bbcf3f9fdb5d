package writing

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gosimple/unidecode"

	"mnemolint/lint/internal/cues"
	"mnemolint/lint/internal/outline"
	"mnemolint/lint/internal/tally"
	"mnemolint/lint/internal/words"
	"mnemolint/lint/memory"
)

// SlugOf returns text in ASCII kebab case, the only kind of name that Claude Code keeps.
func SlugOf(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	}), "-")
}

// Keywords returns up to most significant words of text, in ASCII and in their original order.
func Keywords(text string, most int) []string {
	var latin []string
	for start, word := range words.All(text) {
		first, _ := utf8.DecodeRuneInString(word)
		cue, _ := cues.Leading(word)
		followsCapitals := start > 1 && text[start-1] == '-' && unicode.IsUpper(rune(text[start-2]))
		spelt := SlugOf(unidecode.Unidecode(word))
		switch {
		case isNumberOrHash(spelt) && len(spelt) <= 4 && followsCapitals:
			// Keep the number in an identifier such as "REQ-013".
			latin = append(latin, spelt)
		case spelt == "" || slices.Contains(latin, spelt) || isNumberOrHash(spelt):
			// Skip Chinese, Japanese and Korean words, since their ASCII transliteration is unreadable.
		case words.IsUnspaced(first):
			// Keep negations such as "never", although they are stop words, since they carry a rule's meaning.
		case len(words.Terms(word)) > 0, cue.Has(cues.Forbids), spelt == "no", spelt == "not":
			latin = append(latin, spelt)
		case spelt == "don" || spelt == "doesn" || spelt == "isn":
			latin = append(latin, spelt+"t")
		}
	}

	return latin[:min(len(latin), most)]
}

func isNumberOrHash(word string) bool {
	digits := 0
	for _, r := range word {
		digits += tally.OneIf(r >= '0' && r <= '9')
	}
	return digits == len(word) || digits > 2 && len(word) > 6
}

// Namer generates note names that are not in use.
type Namer struct {
	// inFolder is shared between forks, and never changed.
	inFolder, taken map[string]bool
}

// Fork returns a namer for the same folder that has not handed out any names yet.
func (n *Namer) Fork() *Namer { return &Namer{n.inFolder, map[string]bool{}} }

func (n *Namer) isTaken(name string) bool { return n.inFolder[name] || n.taken[name] }

// NewNamer returns a namer that avoids the names already used in a folder.
func NewNamer(folder *memory.Folder) *Namer {
	n := &Namer{
		taken: map[string]bool{},
		inFolder: map[string]bool{
			"memory": true,
			"readme": true,
			"claude": true,
			"agents": true,
			"con":    true,
			"nul":    true,
			"aux":    true,
			"prn":    true,
		},
	}
	for _, file := range folder.Targets() {
		n.inFolder[SlugOf(memory.WithoutTypePrefix(file.Stem()))], n.inFolder[SlugOf(file.Name())] = true, true
		// Also avoid the targets of links to unwritten notes, which a new note would otherwise capture.
		for _, link := range outline.MissingLinks(file) {
			n.inFolder[SlugOf(memory.WithoutTypePrefix(strings.TrimSuffix(path.Base(link.Target), ".md")))] = true
		}
	}
	return n
}

// Name joins parts into an unused name. If that name is taken, it appends spare words, and as a last resort a number.
func (n *Namer) Name(parts, spare []string) string {
	const longest = 48
	name := strings.Join(parts, "-")
	for _, word := range spare {
		if (n.isTaken(name) || name == "") && !slices.Contains(parts, word) {
			name = strings.TrimPrefix(name+"-"+word, "-")
		}
	}
	name = cmp.Or(strings.TrimRight(name[:min(len(name), 2*longest)], "-"), "note")
	for i, base := 2, name; n.isTaken(name); i++ {
		name = base + "-" + strconv.Itoa(i)
	}
	n.taken[name] = true
	return name
}

// StemLike formats a name like model's file name, with the same type prefix and separator.
func (w *Writer) StemLike(model *memory.File, name string) string {
	subject := memory.WithoutTypePrefix(model.Stem())
	separator := w.Conventions().Separator
	i := strings.IndexAny(subject, "-_")
	if i >= 0 {
		separator = subject[i : i+1]
	}
	prefix := ""
	if w.Folder.TypeFromName(model) != "" {
		prefix = strings.TrimSuffix(model.Stem(), subject)
	}
	return prefix + strings.ReplaceAll(name, "-", separator)
}

// Take marks a name as used.
func (n *Namer) Take(name string) { n.taken[name] = true }
