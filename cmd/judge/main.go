// Judge runs games of Diplomacy, and others, by email. "judge --help" lists
// its commands.
package main

import (
	"context"
	"os"
	_ "time/tzdata" // games name time zones, and Windows has no database of them

	"pbem.example/judge/internal/cli"
)

func main() {
	os.Exit(cli.Main(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
