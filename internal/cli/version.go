package cli

import (
	"fmt"
	"runtime"

	"pbem.example/judge/internal/build"
	"pbem.example/judge/store"
)

type versionCommand struct{}

func (versionCommand) Run(env *environment) error {
	_, err := fmt.Fprintf(env.stdout, "judge %s (%s, %s/%s, database format %d)\n",
		build.Version(), runtime.Version(), runtime.GOOS, runtime.GOARCH, store.Format)
	return err
}
