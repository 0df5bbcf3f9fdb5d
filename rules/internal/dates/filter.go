package dates

import (
	"strings"
	"sync"
)

// lastWords are the words that can end a phrase.
const lastWords = dayWords + englishPeriods + englishTimes + frenchTimes + frenchOrders + "hier night ago"

// tail holds the latest six bytes of a text, five bits each: a letter without its case, or 0 between words.
type tail uint32

var letterCodes = func() (codes [256]uint8) {
	for c := range codes {
		if isWordByte[c] {
			codes[c] = max(1, uint8(c&31))
		}
	}
	return codes
}()

func (t tail) with(c byte) tail { return t<<5 | tail(letterCodes[c]) }

func (t tail) hash() uint16 { return uint16((t << 2) * 0x9E3779B1 >> 16) }

// tails marks each of lastWords with a space on both sides, whatever came before.
var tails = sync.OnceValue(func() *[1 << 16]bool {
	var table [1 << 16]bool
	for word := range strings.FieldsSeq(lastWords) {
		for latest := range tail(32) {
			for _, c := range []byte(" " + word + " ") {
				latest = latest.with(c)
			}
			table[latest.hash()] = true
		}
	}
	return &table
})

// mayHoldPhrase rules out most text. With no branch to guess, it is far quicker than a walk from word to word.
func mayHoldPhrase(text string) bool {
	var latest tail
	known := tails()
	for i := range len(text) {
		if latest = latest.with(text[i]); known[latest.hash()] && !isWordByte[text[i]] {
			return true
		}
	}
	return known[latest.with(' ').hash()]
}
