package gate

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"mnemolint/lint/memory"
)

// refusedOnWindows matches a name with a forbidden character or ending, or that of a device, whatever its extension.
var refusedOnWindows = regexp.MustCompile(
	`(?i)[<>:"|?*\\]|[. ](\.md)?$|^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)`,
)

// checkNames refuses a new file name that is invalid on Windows or macOS, or that collides with another there. Folders
// are often synced between systems.
func (c Transition) checkNames() error {
	const longestName = 255
	var added []string
	for _, file := range c.After.Targets() {
		was := c.Before.At(file.Path)
		if file.Kind != memory.ConflictCopy && (was == nil || was.Path != file.Path) {
			added = append(added, file.Path)
		}
	}
	if added == nil {
		return nil
	}
	spellings := map[string][]string{}
	for _, file := range c.After.Targets() {
		for name := file.Path; name != "."; name = path.Dir(name) {
			key := strings.ToLower(norm.NFC.String(name))
			if !slices.Contains(spellings[key], name) {
				spellings[key] = append(spellings[key], name)
			}
		}
	}
	for _, name := range added {
		for ; name != "." && !c.Before.HasDirectory(name); name = path.Dir(name) {
			if refusedOnWindows.MatchString(path.Base(name)) || len(path.Base(name)) > longestName {
				const problem = "the name %q would be refused on Windows; choose another"
				return refuse("name", name, fmt.Sprintf(problem, path.Base(name)))
			}
			twins := spellings[strings.ToLower(norm.NFC.String(name))]
			if len(twins) > 1 {
				other := twins[0]
				if other == name {
					other = twins[1]
				}
				const problem = "%s exists already, and macOS and Windows cannot tell %s from it"
				return refuse("letter case", strings.ToLower(name), fmt.Sprintf(problem, other, name))
			}
		}
	}
	return nil
}
