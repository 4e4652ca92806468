package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"pbem.example/judge/internal/config"
)

// The environment is what every command is given.
type environment struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	configFile     string
}

// open opens a file named on the command line; "" and "-" are standard input.
func (env *environment) open(file string) (io.ReadCloser, error) {
	if file == "" || file == "-" {
		return io.NopCloser(env.stdin), nil
	}
	return os.Open(file)
}

// withoutBOM reads text as Windows saves it, in UTF-8 or UTF-16.
func withoutBOM(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// untilSignal ends a context on SIGINT or SIGTERM. A second signal kills.
func untilSignal(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// invocation is how this program was started, for commands to copy.
func invocation(configFile string) string {
	program := os.Args[0]
	if strings.Contains(program, "go-build") {
		program = "go run ./cmd/judge"
	}
	if configFile == "" || configFile == config.DefaultFile {
		return program
	}
	return fmt.Sprintf(`%s --config "%s"`, program, configFile)
}
