// Package cli is the command line of the judge, and the one place that names
// the concrete games.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/alecthomas/kong"
)

const (
	exitFailure = 1
	exitUsage   = 2
)

// errReported fails a command that has already said why.
var errReported = errors.New("the failure has been reported")

// Main runs one command line, given without the program's name, and returns
// the exit status.
func Main(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	var line commands
	helped := false
	parser := kong.Must(&line,
		kong.Name("judge"),
		kong.Description("A judge for Diplomacy, and other games, played by email."),
		kong.Writers(stdout, stderr),
		kong.Exit(func(int) { helped = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Groups{"mail": "Playing by mail:", "games": "Rules and games without mail:", "operate": "Operating:"},
		kong.BindFor(ctx),
	)
	switch {
	case len(args) == 0:
		args = []string{"--help"}
	case args[0] == "help":
		args = slices.Concat(args[1:], []string{"--help"})
	case args[0] == "--version":
		args = []string{"version"}
	}
	command, err := parser.Parse(args)
	if helped {
		return 0
	}
	if err != nil {
		fmt.Fprintf(stderr, "judge: %v\nTry \"judge --help\".\n", err)
		return exitUsage
	}
	err = command.Run(&environment{stdin: stdin, stdout: stdout, stderr: stderr, configFile: line.Config})
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		fmt.Fprintf(stderr, "judge: %v\n", err)
	}
	return exitFailure
}
