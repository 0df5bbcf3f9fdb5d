package history

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"
)

const largestSearched = 16 << 20

func withoutDashes(name string) string { return strings.TrimLeft(name, "-") }

// isUnsearched reports whether a file only talks about the code: markdown, and mnemolint's own baseline.
func isUnsearched(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".md", ".markdown", ".mdx":
		return true
	case ".json":
		return strings.Contains(path.Base(name), "baseline")
	}
	return false
}

// isThirdParty reports whether a file holds other projects' code or names.
func isThirdParty(name string) bool {
	for _, directory := range []string{"vendor/", "node_modules/", "third_party/"} {
		if strings.HasPrefix(name, directory) || strings.Contains(name, "/"+directory) {
			return true
		}
	}
	return slices.ContainsFunc([]string{
		".lock", "-lock.json", "-lock.yaml", "go.sum", ".min.js",
	}, func(suffix string) bool {
		return strings.HasSuffix(name, suffix)
	})
}

func isTest(name string) bool { return strings.Contains(strings.ToLower(name), "test") }

// inWord is set for the bytes of identifiers and flags.
var inWord = func() (table [256]bool) {
	for _, c := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-" {
		table[c] = true
	}

	return table
}()

// eachWord calls found for each place where a text file holds one of the wanted words whole.
// Words that hyphens join count both together and one by one.
func eachWord(content []byte, wanted map[string]bool, found func(word string, offset int)) {
	// Like git, treat a file as binary if it has a NUL within this many bytes.
	const binaryTest, shortestWord = 8000, 4
	if len(content) > largestSearched || bytes.IndexByte(content[:min(len(content), binaryTest)], 0) >= 0 {
		return
	}
	try := func(start, end int) {
		if end-start >= shortestWord && wanted[string(content[start:end])] {
			found(string(content[start:end]), start)
		}
	}
	for i := 0; i < len(content); i++ {
		if !inWord[content[i]] || content[i] == '-' {
			continue
		}
		start, partStart := i, i
		for ; i < len(content) && inWord[content[i]]; i++ {
			if content[i] == '-' {
				try(partStart, i)
				partStart = i + 1
			}
		}
		try(start, i)
		if partStart > start {
			try(partStart, i)
		}
	}
}

// lineBefore returns the part of a line that comes before an offset, or the end of that part if it is long.
func lineBefore(content []byte, offset int) []byte {
	const reach = 200
	before := content[max(0, offset-reach):offset]
	return before[bytes.LastIndexByte(before, '\n')+1:]
}

var (
	importLine = regexp.MustCompile(`^\s*(import|from \S+ import|use|using)\s[^=(]*$`)
	// ownMember matches prefixes such as "self." and "env.", after which a name is the project's own.
	ownMember = regexp.MustCompile(`\b(self|this|cls|env|exports|prototype)\.$`)
)

// isMemberOfOther reports whether a name follows a dot, so that it is declared somewhere else.
func isMemberOfOther(before []byte) bool {
	return bytes.HasSuffix(before, []byte(".")) && !ownMember.Match(before)
}
