// Package build names the build of the running program.
package build

import "runtime/debug"

// version is set by the linker in a release archive; see scripts/release.
var version string

// Version is the release's name, or else what the Go tool stamped on the
// build: a tag, or a pseudo-version with the commit.
func Version() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "development build"
}
