package workspace

import (
	"fmt"
	"path/filepath"

	"mnemolint/cmd/mnemolint/internal/claude"
	"mnemolint/cmd/mnemolint/internal/vfs"
	"mnemolint/lint"
)

const configName = ".mnemolint.yaml"

// Config is a config file and where it is.
type Config struct {
	lint.Config
	// File is empty if there is no config file, so that the defaults apply.
	File string
}

// Abs returns the absolute form of a path written in the config.
func (c *Config) Abs(name string) string {
	name = claude.ExpandHome(name)
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(filepath.Dir(c.File), filepath.FromSlash(name))
}

// configAt returns the config that governs dir, or nil.
func (w *Workspace) configAt(dir vfs.Location) (*Config, error) {
	if w.ConfigFile != "" {
		return w.readConfig(w.Abs(w.ConfigFile), true)
	}
	for at := range dir.Upward() {
		file := at.Join(configName)
		if file.Exists() {
			return w.readConfig(file.Abs(), false)
		}
		misnamed := at.Join(".mnemolint.yml")
		if misnamed.Exists() {
			return nil, fmt.Errorf("%s is not read; rename it to %s", w.Display(misnamed.Abs()), configName)
		}
	}
	return nil, nil
}

func (w *Workspace) readConfig(file string, named bool) (*Config, error) {
	config, known := w.configs[file]
	if known {
		return config, nil
	}
	content, err := w.ReadFile(file, named)
	if err != nil {
		return nil, fmt.Errorf("config: %w", err)
	}
	parsed, err := lint.ParseConfig(content, w.Rules)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", w.Display(file), err)
	}
	w.configs[file] = &Config{parsed, file}
	return w.configs[file], nil
}

// configFor returns the config that applies to a folder. For a folder reached through a symbolic link, it looks above
// the link first, and then above the link's target.
func (w *Workspace) configFor(target Target) (Config, error) {
	dir := target.Location
	config, err := w.configAt(dir)
	if config == nil && err == nil {
		dir = dir.Physical()
		config, err = w.configAt(dir)
	}
	if config == nil {
		dir, config = target.Location, target.namedBy
	}
	if config == nil || err != nil {
		return Config{}, err
	}
	bound := *config
	base := filepath.Dir(config.File)
	bound.Folder, _ = vfs.Within(base, dir.Abs())
	if !filepath.IsLocal(bound.Folder) {
		bound.Folder, _ = vfs.Within(vfs.Resolve(base), vfs.Resolve(dir.Abs()))
	}
	return bound, nil
}
