package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"pbem.example/judge/store"
)

type versionCommand struct{}

func (versionCommand) Run(env *environment) error {
	_, err := fmt.Fprintf(env.stdout, "judge %s (%s, %s/%s, database format %d)\n",
		version(), runtime.Version(), runtime.GOOS, runtime.GOARCH, store.Format)
	return err
}

// version is what the Go tool stamped on the build: the tag, or else a
// pseudo-version with the commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "development build"
}
