package edit

import (
	"strings"

	"mnemolint/lint/memory"
)

// OwnLine returns the line of a link, with its line end, if it is a whole block
// with nothing nested below: only then does the rest read the same without it.
func OwnLine(file *memory.File, link memory.Link) (memory.Span, bool) {
	i := file.BlockAt(link.Start)
	if i == len(file.Blocks) {
		return memory.Span{}, false
	}
	// No entry is this long, and finding the ends of a huge line for each of its links would be slow.
	const longest = 16 << 10
	block := file.Blocks[i]
	if block.End-block.Start > longest || block.Kind == memory.Heading || block.Kind == memory.TableHeader {
		return memory.Span{}, false
	}
	line := wholeLine(file, link.Start)
	if i+1 < len(file.Blocks) && block.Depth > 0 {
		if next := file.Blocks[i+1]; next.Depth > block.Depth || next.Depth == block.Depth && next.Kind != memory.ListItem {
			return line, false
		}
	}
	return line, line.Start <= block.Start && block.End <= line.End
}

// wholeLine returns the line that holds offset with its line end, or with the
// one before it if it is the last line and has none.
func wholeLine(file *memory.File, offset int) memory.Span {
	line := file.Line(offset)
	if next := strings.IndexByte(file.Text[line.End:], '\n'); next >= 0 {
		line.End += next + 1
	} else if line.Start > 0 {
		line.Start = file.Line(line.Start - 1).End
	}
	return line
}
