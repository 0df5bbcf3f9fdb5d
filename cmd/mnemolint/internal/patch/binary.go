package patch

import (
	"bytes"
	"compress/zlib"
	"crypto/sha1"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"mnemolint/cmd/mnemolint/internal/store"
)

// Binary returns a git binary patch: all ASCII, whatever the file holds.
// In a repository, name must be the path from its top.
func Binary(name string, change store.Write) string {
	var patch strings.Builder
	fmt.Fprintf(&patch, "diff --git %s %s\n", quote("a/"+name), quote("b/"+name))
	before := blobID(change.Before)
	after := blobID(change.After)
	if change.Delete {
		after = strings.Repeat("0", len(after))
		patch.WriteString("deleted file mode 100644\n")
	} else if change.Create {
		before = strings.Repeat("0", len(before))
		patch.WriteString("new file mode 100644\n")
	}
	fmt.Fprintf(&patch, "index %s..%s\nGIT binary patch\nliteral %d\n", before, after, len(change.After))

	var packed bytes.Buffer
	compressor := zlib.NewWriter(&packed)
	// Writes to a buffer cannot fail.
	_, _ = compressor.Write([]byte(change.After))
	_ = compressor.Close()
	const lengths = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	for line := range slices.Chunk(packed.Bytes(), len(lengths)) {
		patch.WriteString(lengths[len(line)-1:len(line)] + base85(line) + "\n")
	}
	return patch.String() + "\n"
}

func blobID(content string) string {
	return fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(content), content)))
}

// base85 uses git's alphabet, which is not that of encoding/ascii85.
func base85(data []byte) string {
	const alphabet = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~"
	var encoded []byte
	for group := range slices.Chunk(data, 4) {
		var padded [4]byte
		var digits [5]byte
		copy(padded[:], group)
		value := binary.BigEndian.Uint32(padded[:])
		for i := len(digits) - 1; i >= 0; i-- {
			digits[i] = alphabet[value%85]
			value /= 85
		}
		encoded = append(encoded, digits[:]...)
	}
	return string(encoded)
}
