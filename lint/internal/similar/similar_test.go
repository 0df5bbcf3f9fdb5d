package similar

import (
	"slices"
	"testing"
	"testing/fstest"

	"mnemolint/lint/internal/document"
	"mnemolint/lint/memory"
)

func index(bodies ...string) *Collection {
	var documents []*document.Document
	for _, body := range bodies {
		documents = append(documents,
			document.Read(memory.ReadFile(fstest.MapFS{"n.md": {Data: []byte(body)}}, "n.md")))
	}
	return New(documents)
}

const syrup = "Feed sugar syrup in autumn until the hive weighs thirty kilos, so that the colony survives winter."

func TestCopies(t *testing.T) {
	for _, c := range []struct {
		first, second string
		isCopy        bool
	}{
		{syrup, syrup, true},
		{
			syrup,
			"So that the colony survives winter, keep feeding sugar syrup in autumn until hives weigh thirty kilos.",
			true,
		},
		{
			syrup, "A colony that survives winter with thirty kilos of sugar syrup swarms early in a mild, wet April.",
			false,
		},
		{
			syrup,
			"Thirty kilos of sugar syrup per hive, fed in autumn to a colony, cost eighty euros at the " +
				"cooperative shop.", false,
		},
		{syrup, "In autumn the hive gets a mouse guard, and the colony sugar.", false},
		{
			"The north hive has a red queen and stands beside the pond.",
			"The south hive has a blue queen and stands beside the pond.", false,
		},
		{"The staging database listens on port 5433.", "The staging database listens on port 6543.", false},
	} {
		// Among other notes, the words that the two share are rare ones.
		_, _, found := index(append(slices.Repeat([]string{"Jars cost forty cents."}, 20), c.first, c.second)...).
			Original(21)
		if found != c.isCopy {
			t.Errorf("%q after %q: want %v", c.second, c.first, c.isCopy)
		}
	}
}

func TestNearestIsBestFirst(t *testing.T) {
	x := index(syrup, "Jars cost forty cents.", "Winter is long.", "Sugar syrup ferments in autumn.")
	got := x.Nearest(0, 4, 3, 100)
	if !slices.Equal(got, []int{3, 2}) {
		t.Error(got)
	}
}

func TestContradictions(t *testing.T) {
	for _, c := range []struct {
		first, second string
		want          bool
	}{
		{"Always mock the payment gateway in tests.", "Never mock the payment gateway in tests.", true},
		{"Mock the payment gateway in tests.", "Don't mock the payment\ngateway in tests.", true},
		{"Simuler la passerelle de paiement.", "Ne jamais simuler la passerelle de paiement.", true},
		{"测试时模拟支付网关。", "测试时不模拟支付网关。", true},
		{"Never mock the payment gateway in tests.", "Do not mock the payment gateway in tests.", false},
		{syrup, syrup + " No jar is reused.", false},
	} {
		x := index(c.first, c.second)
		if Contradict(x.documents[0], x.documents[1]) != c.want {
			t.Errorf("%q and %q: want %v", c.first, c.second, c.want)
		}
	}
}
