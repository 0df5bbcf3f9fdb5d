package memory

import (
	"strings"
	"unicode"
)

// simpleFields reads the block that nearly every note has: lines of "key: text",
// with at most one level below a key. It gives what the YAML library would, far
// sooner, and leaves to the library any block that holds anything else.
func simpleFields(text string, block Span) ([]Field, bool) {
	fields := make([]Field, 0, strings.Count(text[block.Start:block.End], "\n"))
	const indent = "  "
	parent, childWanted := "", false
	for start := block.Start; start < block.End; start = nextLine(text, start) {
		line := strings.TrimSuffix(text[start:lineEnd(text, start)], "\r")
		rest, nested := strings.CutPrefix(line, indent)
		key, value, found := strings.Cut(rest, ":")
		if !found || !isSimpleKey(key) || nested && parent == "" || childWanted && !nested {
			return nil, false
		}
		keyStart, end := start+len(line)-len(rest), start+len(line)
		if childWanted {
			fields[len(fields)-1].ValueSpan = Span{keyStart, end}
		}
		field := Field{Key: key, KeySpan: Span{keyStart, keyStart + len(key)}}
		if nested {
			field.Key = parent + "." + key
		} else {
			parent = ""
		}
		if childWanted = strings.TrimLeft(value, " ") == "" && !nested; childWanted {
			parent, field.Nested = key, true
		} else if !field.setSimpleValue(value, end) {
			return nil, false
		}
		fields = append(fields, field)
	}
	return fields, len(fields) > 0 && !childWanted
}

func isSimpleKey(key string) bool {
	const longest = 100
	return key != "" && len(key) <= longest && !strings.ContainsFunc(key, func(r rune) bool { return r != '_' && uint32(r|0x20)-'a' >= 26 })
}

// setSimpleValue takes what follows the colon, up to the offset end, if it is text with nothing to unescape.
func (f *Field) setSimpleValue(afterColon string, end int) bool {
	value, spaced := strings.CutPrefix(afterColon, " ")
	if !spaced || value == "" || strings.ContainsFunc(value, isSpecialInYAML) {
		return false
	}
	f.ValueSpan = Span{end - len(value), end}
	if last := len(value) - 1; value[0] == '"' && last > 0 && value[last] == '"' {
		f.Value = value[1:last]
		return !strings.ContainsAny(f.Value, `"\`)
	}
	f.Value, f.Plain = value, true
	return !strings.ContainsAny(value[:1], " -?:,[]{}#&*!|>'\"%@`~") && !strings.ContainsAny(value[len(value)-1:], " :") &&
		!strings.Contains(value, ": ") && !strings.Contains(value, " #") && !strings.EqualFold(value, "null")
}

func isSpecialInYAML(r rune) bool { return r < ' ' || r > '~' && !unicode.IsPrint(r) }
