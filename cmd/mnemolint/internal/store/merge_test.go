package store

import "testing"

func TestMerge(t *testing.T) {
	for _, c := range []struct{ base, ours, theirs, want string }{
		{"a\nB\n", "a\nB\nc\n", "a\nb\n", "a\nb\nc\n"},
		{"a\nb", "a\nb\nc", "a", "a\nc"},
		{"a\n", "a\nc\n", "a\nb\n", "a\nb\nc\n"},
		{"A\nB\n", "a\nB\n", "A\nb\n", "a\nb\n"},
		{"a\nB\n", "a\nb\nc\n", "a\nb\n", "a\nb\nc\n"},
		{"a\r\nB", "a\r\nB\r\nc\r\n", "a\r\nb", "a\r\nb\r\nc\r\n"},
		{"a\nB\n", "a\nB!\n", "a\nb\n", ""},
		{"a\nB\n", "a\nB!\n", "a\n", ""},
		{"a\nB\nC\n", "a\nB\nx\nC\n", "a\n", ""},
	} {
		got, merged := Merge(c.base, c.ours, c.theirs)
		if got != c.want || merged != (c.want != "") {
			t.Errorf("%q: got %q", c, got)
		}
	}
}
