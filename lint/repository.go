package lint

// Repository is what rules may ask about the world around a folder. The engine
// runs no program, so the caller provides it. Paths are relative to the folder.
type Repository interface {
	// Ignores reports whether a file is kept out of version control on purpose.
	Ignores(path string) bool
	// MayHold reports whether a note of this file name may be there, though the loaded folder lacks it.
	MayHold(fileName string) bool
}

// noRepository stands in where the caller gave none.
type noRepository struct{}

func (noRepository) Ignores(string) bool { return false }
func (noRepository) MayHold(string) bool { return false }
