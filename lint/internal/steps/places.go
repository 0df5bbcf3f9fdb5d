package steps

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"mnemolint/lint/memory"
	"mnemolint/lint/plan"
	"mnemolint/lint/wording"
)

// lineStart returns the offset of the line that a place names.
func lineStart(file *memory.File, place plan.Place) (int, error) {
	var starts []int
	var numbers []string
	offset := 0
	number := 0
	wanted := norm.NFC.String(strings.TrimLeft(place.Text, " "))
	for line := range strings.Lines(file.Text) {
		number++
		if place.Text == "" && number == place.Line ||
			wanted != "" && strings.HasPrefix(norm.NFC.String(strings.TrimLeft(line, " ")), wanted) {
			starts = append(starts, offset)
			numbers = append(numbers, strconv.Itoa(number))
		}
		offset += len(line)
	}
	// If several lines match, prefer the one that matches in full: "## Price" and not "## Prices".
	whole := slices.DeleteFunc(slices.Clone(starts), func(start int) bool {
		return strings.TrimSpace(file.Slice(file.Line(start))) != wanted
	})
	if len(whole) == 1 {
		starts = whole
	}
	switch {
	case len(starts) == 1:
		return starts[0], nil
	case place.Text == "":
		return 0, fmt.Errorf("%s has no line %d; give a number from 1 to %d", file.Path, place.Line, number)
	case len(starts) == 0:
		return 0, fmt.Errorf("no line of %s begins with %s", file.Path, wording.Quote(place.Text))
	}
	return 0, fmt.Errorf("lines %s of %s all begin with %s; give more of the line, or its number",
		wording.Some(numbers), file.Path, wording.Quote(place.Text))
}

// PlaceOf identifies the line at offset by the fewest leading words that make it unique. Unlike a
// line number, that survives other edits.
func PlaceOf(file *memory.File, offset int) plan.Place {
	const enough, most = 30, 160
	line := file.Line(offset)
	place := plan.Place{Line: file.Position(offset).Line}
	text := strings.TrimSpace(file.Slice(line))
	for end := 1; end <= min(len(text), most) && !file.SharesLineWithSecret(line); end++ {
		endsWord := end == len(text) || end >= enough && (text[end] == ' ' || text[end] >= 0xE0)
		if !endsWord {
			continue
		}
		start, err := lineStart(file, plan.Place{Text: text[:end]})
		if err == nil && start == line.Start {
			place.Text = text[:end]
			break
		}
	}
	return place
}
