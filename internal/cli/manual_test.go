package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"pbem.example/judge/internal/mailtest"
)

var (
	shellBlock  = regexp.MustCompile("(?s)```sh\n.*?```")
	commandLine = regexp.MustCompile(`(?m)^(sudo -u judge |go run \./cmd/)?judge ([^#<>|&\n]*)`)
	shellWord   = regexp.MustCompile(`"[^"]*"|\S+`)
)

func TestTheManualsCommandLinesAreUnderstood(t *testing.T) {
	t.Parallel()
	pages, err := filepath.Glob("../../docs/*.md")
	mailtest.Must(t, err)
	lines := 0
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		mailtest.Must(t, err)
		for _, line := range commandLine.FindAllStringSubmatch(strings.Join(shellBlock.FindAllString(string(text), -1), "\n"), -1) {
			lines++
			args := shellWord.FindAllString(line[2], -1)
			for i := range args {
				args[i] = strings.Trim(args[i], `"`)
			}
			var parsed commands
			if _, err := kong.Must(&parsed).Parse(args); err != nil {
				t.Errorf("%s: %s: %v", page, line[0], err)
			}
			if strings.HasPrefix(line[1], "sudo") && parsed.Config == "" {
				t.Errorf("%s: %s would look for an installed judge in the current folder", page, line[0])
			}
		}
	}
	if lines == 0 {
		t.Error("no command line was found")
	}
}
