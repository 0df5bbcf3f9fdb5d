package main

import "runtime/debug"

// version is set by a release build: -ldflags "-X main.version=1.2.3".
var version string

// currentVersion prefers the linker's word, then the one that Go derives from
// the git tag or commit. It claims no number where there is neither.
func currentVersion() string {
	if version != "" {
		return version
	}
	info, ok := debug.ReadBuildInfo()
	if ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
