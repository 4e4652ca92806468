package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/boardfile"
)

type boardCommand struct {
	Check boardCheckCommand `cmd:"" help:"Check board files, and list their faults by line."`
	Show  boardShowCommand  `cmd:"" help:"Print a board in the judge's own format."`
}

type boardCheckCommand struct {
	Files []string `arg:"" name:"file" help:"A NAME.board file, or njudge's map.NAME."`
}

func (c *boardCheckCommand) Run(env *environment) (failure error) {
	for _, file := range c.Files {
		b, err := boardfile.Load(file)
		if err != nil {
			fmt.Fprintln(env.stderr, err)
			failure = errReported
			continue
		}
		summarizeBoard(env.stdout, file, b)
	}
	return failure
}

func summarizeBoard(w io.Writer, file string, b *adjudicator.Board) {
	start, builds := b.Start(), "home centres"
	if b.BuildAnywhere() {
		if builds = "any centre owned"; b.BuildsNeedHome() {
			builds += ", while a home centre is"
		}
	}
	var powers []string
	for _, p := range b.Powers() {
		powers = append(powers, fmt.Sprintf("%s (%s)", b.PowerName(p), b.Letter(p)))
	}
	fmt.Fprintf(w, "%s: the board %s is sound\n", file, b.Name())
	fmt.Fprintf(w, "  %d powers: %s\n", len(powers), strings.Join(powers, ", "))
	fmt.Fprintf(w, "  %d provinces, %d centres, %d to win; builds in %s\n", b.NumProvinces(), len(b.Centers()), b.Victory(), builds)
	fmt.Fprintf(w, "  opens in %s with %d units\n", start.Phase, len(start.Units))
	for _, p := range b.Provinces() {
		if len(b.Neighbors(p)) == 0 {
			fmt.Fprintf(w, "  warning: %s borders nothing\n", b.ProvinceName(p))
		}
	}
	for _, p := range b.Powers() {
		if !start.Survives(p) {
			fmt.Fprintf(w, "  warning: %s starts with no unit and no centre\n", b.PowerName(p))
		}
	}
	if _, taken := adjudicator.FindBoard(b.Name()); taken {
		fmt.Fprintf(w, "  warning: a built-in board is called %s too; give this one another name to offer it\n", b.Name())
	}
}

type boardShowCommand struct {
	Board string `arg:"" help:"The name of a built-in board, or a board file."`
}

func (c *boardShowCommand) Run(env *environment) error {
	b, err := findBoard(c.Board)
	if errors.Is(err, fs.ErrNotExist) {
		var names []string
		for _, b := range adjudicator.Boards() {
			names = append(names, b.Name())
		}
		return fmt.Errorf("%q is neither a file nor one of the boards %s", c.Board, strings.Join(names, ", "))
	} else if err != nil {
		return err
	}
	_, err = io.WriteString(env.stdout, boardfile.Format(b))
	return err
}

// findBoard takes the name of a built-in board, or else of a file.
func findBoard(name string) (*adjudicator.Board, error) {
	if b, builtIn := adjudicator.FindBoard(name); builtIn {
		return b, nil
	}
	return boardfile.Load(name)
}
