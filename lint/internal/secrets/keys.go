package secrets

import "strings"

// privateKey finds the body of a PEM block, given the word that ends in BEGIN.
func privateKey(text string, start, end int) (Secret, bool) {
	const dashes, longestHeader, longestKey, shortestLine = "-----", 60, 16 << 10, 32
	if !strings.HasSuffix(text[start:end], dashes+"BEGIN") {
		return Secret{}, false
	}
	header, _, closed := strings.Cut(text[end:min(len(text), end+longestHeader)], dashes)
	if !closed || !strings.Contains(header, "PRIVATE KEY") {
		return Secret{}, false
	}
	offset := end + len(header) + len(dashes)
	body, _, _ := strings.Cut(text[offset:min(len(text), offset+longestKey)], dashes)

	// The key runs from the first line of base64 to the last before other text.
	key := Secret{Kind: "a private key"}
	for line := range strings.Lines(body) {
		content := strings.Trim(line, " \t\r\n>\"'`")
		firstWord, _, spaced := strings.Cut(content, " ")
		isShortLastLine := key.End > 0 && content != "" && !spaced
		if !strings.ContainsFunc(content, isNotBase64) && (len(firstWord) >= shortestLine || isShortLastLine) {
			key.End = offset + strings.Index(line, content) + len(content)
			if key.Start == 0 {
				key.Start = key.End - len(content)
			}
		} else if isHeaderField := strings.HasSuffix(firstWord, ":"); key.End > 0 || content != "" && !isHeaderField {
			break
		}
		offset += len(line)
	}
	return key, distinctBytes(text[key.Start:key.End]) >= 8
}

// isNotBase64 reports whether a character cannot be part of a key's body. It allows the spaces
// and "\n" escapes of a key pasted on one line.
func isNotBase64(r rune) bool {
	return r > 'z' || !isLetter(byte(r)) && !isDigit(byte(r)) && !strings.ContainsRune(`+/=\ `, r)
}
