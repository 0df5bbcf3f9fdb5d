package outline

import "strings"

// IsBookkeeping reports whether Claude Code writes a frontmatter key for its own use, so that a
// reader would not miss it.
func IsBookkeeping(key string) bool {
	switch strings.TrimPrefix(key, "metadata.") {
	case "metadata", "node_type", "originSessionId", "modified":
		return true
	}
	return false
}
