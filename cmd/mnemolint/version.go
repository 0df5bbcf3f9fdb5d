package main

import "runtime/debug"

// version is set by a release build: -ldflags "-X main.version=1.2.3".
var version string

// currentVersion returns the version set by the linker, else the one that Go derives from git, else "devel".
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
