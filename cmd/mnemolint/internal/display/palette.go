package display

import (
	"github.com/fatih/color"

	"mnemolint/lint"
)

// Palette colours text, or leaves it plain.
type Palette struct{ Enabled bool }

func (p Palette) paint(text string, attributes ...color.Attribute) string {
	if !p.Enabled {
		return text
	}
	colour := color.New(attributes...)
	colour.EnableColor()
	return colour.Sprint(text)
}

// Bold highlights important text.
func (p Palette) Bold(text string) string { return p.paint(text, color.Bold) }

// Faint dims secondary text.
func (p Palette) Faint(text string) string { return p.paint(text, color.Faint) }

// Good marks success.
func (p Palette) Good(text string) string { return p.paint(text, color.FgGreen) }

// Severity gives text the colour of a severity.
func (p Palette) Severity(severity lint.Severity, text string) string {
	hue := map[lint.Severity]color.Attribute{
		lint.Info: color.FgCyan, lint.Warning: color.FgYellow, lint.Error: color.FgRed,
	}
	return p.paint(text, color.Bold, hue[severity])
}
