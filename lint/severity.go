package lint

import "slices"

// Severity is how much a finding matters. Greater is worse.
type Severity int

// The severities of findings, from least to most serious.
const (
	Info Severity = iota + 1
	Warning
	Error
)

// off is the severity of a rule that does not run, and the zero value.
const off Severity = 0

var severityNames = []string{"off", "info", "warning", "error"}

func (s Severity) String() string { return severityNames[min(max(s, off), Error)] }

// ParseThreshold reads a value of fail-on. For "never" it returns a severity that no finding reaches.
func ParseThreshold(name string) (Severity, error) {
	names := []string{"info", "warning", "error", "never"}
	i := slices.Index(names, name)
	if i >= 0 {
		return Info + Severity(i), nil
	}
	return off, Unknown("value", name, names)
}
