package lint

import (
	"time"

	"mnemolint/lint/memory"
)

// Repository is what rules may ask about the world around a folder. The engine
// runs no program, so the caller provides it. Paths are relative to the folder.
type Repository interface {
	// Ignores reports whether a file is kept out of version control on purpose.
	Ignores(path string) bool
	// MayHold reports whether a note with this file name may exist, although the loaded folder lacks it.
	MayHold(fileName string) bool
	// History returns nil if the folder's project is not under version control.
	History() History
}

// History is the past of the project that a folder is about.
type History interface {
	// Gone reports whether a path that a file cites names nothing today, and was removed after the file last changed.
	// The path may be the end of a longer one. One that starts with "../" is relative to the file.
	Gone(file *memory.File, path string) (Removal, bool)
}

// NameHistory is a History that can also search the text of the project's files.
type NameHistory interface {
	// GoneNames takes the names of functions, constants and flags that each file cites. It returns those that the
	// project held when the file last changed and does not hold today, each with the path of a file that held it.
	GoneNames(cited map[*memory.File][]string) map[*memory.File]map[string]string
}

// Removal describes the commit that removed or renamed a path.
type Removal struct {
	// Path is the whole path, from the top of the project.
	Path string
	// Commit is empty, and Date zero, for a removal that is only staged.
	Commit string
	Date   time.Time
	// NewPath is a renamed file's current path from the project's root. Replacement is the same
	// path in the form that the note used.
	NewPath, Replacement string
}

// noRepository is the default Repository, which knows nothing.
type noRepository struct{}

func (noRepository) Ignores(string) bool { return false }
func (noRepository) MayHold(string) bool { return false }
func (noRepository) History() History    { return nil }
