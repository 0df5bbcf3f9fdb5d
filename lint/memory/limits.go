package memory

import "errors"

const (
	maxFileSize        = 2 << 20
	maxFrontmatterSize = 64 << 10
	maxNesting         = 100
	maxFolderFiles     = 200_000

	// goldmark uses about 300 bytes for each element, and rescans the text after each unmatched bracket or backtick.
	// These two limits bound its memory and its time.
	maxMarkupElements = 600_000
	maxRescannedBytes = 200_000_000
)

var (
	errFileTooLarge        = errors.New("is larger than the limit of 2 MiB")
	errFrontmatterTooLarge = errors.New("has frontmatter larger than the limit of 64 KiB")
	errYAMLTooDeep         = errors.New("nests YAML deeper than the limit of 100 levels")
	errMarkdownTooDeep     = errors.New("nests lists or quotes deeper than the limit of 100 levels")
	errTooMuchMarkup       = errors.New("has more than the limit of 600,000 blocks, brackets and code spans")
	errTooTangled          = errors.New(
		"has markup so tangled that it passes the parser's limit of 200 MB of rescanning",
	)
	errTooManyFiles = errors.New("holds more than the limit of 200,000 files")
)
