package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/bot"
	"pbem.example/judge/internal/diplomacy/bot/arena"
)

type arenaCommand struct {
	Games   int        `default:"210" help:"How many games to play. The player takes each power in turn."`
	Seed    uint64     `default:"1" help:"The same seed plays the same games."`
	JSON    bool       `help:"Print the result as JSON."`
	Years   int        `default:"30" help:"The years after which a game with no winner ends."`
	Effort  int        `help:"Adjudications for each decision (default: as in real games)." placeholder:"N"`
	Style   bot.Style  `aliases:"temperament" help:"The player's style, in the words of SET BOT: \"audacious aggressiveness 70\"." placeholder:"WORDS"`
	Without []string   `enum:"postures,groups" help:"Turn a part of the player off: postures, groups." placeholder:"PART"`
	Player  arena.Kind `default:"computer" enum:"computer,baseline,random" help:"Who is measured: ${enum}."`
	Rivals  arena.Kind `default:"baseline" enum:"computer,baseline,random" help:"Who plays the other powers: ${enum}."`
	Board   string     `default:"standard" help:"The name of a built-in board, or a board file."`
	Rules   string     `help:"A preset or a rule set of the configuration (default: that of new games)." placeholder:"NAME"`
}

func (c *arenaCommand) Validate() error { return checkRun(c.Games, c.Years, c.Effort) }

// checkRun checks the size of a run of computers' games. An effort of 0 is the default.
func checkRun(games, years, effort int) error {
	if games < 1 || years < 1 || effort < 0 {
		return errors.New("--games, --years and --effort must each be at least 1")
	}
	return nil
}

func (c *arenaCommand) Run(ctx context.Context, env *environment) error {
	match, err := c.match(env)
	if err != nil {
		return err
	}
	bar := progressBar{to: env.stderr, games: c.Games}
	bar.show(arena.Tally{})
	tally, err := match.Run(ctx, bar.show)
	fmt.Fprintln(env.stderr)
	if err != nil {
		return err
	}
	if c.JSON {
		return printArenaJSON(env.stdout, tally)
	}
	return printArena(env.stdout, match.Board, tally)
}

func (c *arenaCommand) match(env *environment) (arena.Match, error) {
	s, err := env.load()
	if err != nil {
		return arena.Match{}, err
	}
	without := bot.Parts{Postures: slices.Contains(c.Without, "postures"), Groups: slices.Contains(c.Without, "groups")}
	m := arena.Match{
		Rules: s.config.Rules, Games: c.Games, Years: c.Years, Seed: c.Seed,
		Challenger: arena.Entrant{Kind: c.Player, Style: c.Style, Effort: c.Effort, Without: without},
		Rivals:     arena.Entrant{Kind: c.Rivals, Effort: c.Effort},
	}
	if c.Rules != "" {
		if m.Rules, err = s.config.FindRules(c.Rules); err != nil {
			return m, err
		}
	}
	if m.Board, err = findBoard(c.Board); err != nil {
		return m, fmt.Errorf("--board %s is not built in, as standard and fleet_rome are, and is no sound file: %w", c.Board, err)
	}
	return m, nil
}

// progressBar redraws one line of a terminal.
type progressBar struct {
	to    io.Writer
	games int
}

func (p progressBar) show(sofar arena.Tally) {
	const width = 30
	done := strings.Repeat("#", width*sofar.All.Games/p.games)
	fmt.Fprintf(p.to, "\r[%-*s] %d/%d games, %d solos", width, done, sofar.All.Games, p.games, sofar.All.Solos)
}

func printArenaJSON(w io.Writer, t arena.Tally) error {
	low, high := t.All.Interval()
	return json.NewEncoder(w).Encode(struct {
		arena.Record
		Interval   [2]float64 `json:"solo_interval"`
		AttackRate float64    `json:"attack_rate"`
	}{t.All, [2]float64{low, high}, per(t.Attacks, t.Orders)})
}

func printArena(w io.Writer, b *adjudicator.Board, t arena.Tally) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	row := func(name string, r arena.Record) {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\n", name, r.Games, r.Solos, r.Survived, r.Eliminated)
	}
	fmt.Fprintln(table, "power\tgames\tsolos\tsurvived\teliminated")
	for _, power := range b.Powers() {
		row(b.PowerName(power), t.ByPower[power])
	}
	row("all", t.All)
	low, high := t.All.Interval()
	fmt.Fprintf(table, "\nSolos: %.1f%% (95%% confidence: %.1f%% to %.1f%%)\n", 100*per(t.All.Solos, t.All.Games), 100*low, 100*high)
	if t.All.Solos > 0 {
		fmt.Fprintf(table, "Years to a solo: %.1f\n", per(t.YearsToSolo, t.All.Solos))
	}
	fmt.Fprintf(table, "Centres at the end: %.1f\n", per(t.Centers, t.All.Games))
	fmt.Fprintf(table, "Orders that attack: %.1f%%\n", 100*per(t.Attacks, t.Orders))
	return table.Flush()
}

func per(total, count int) float64 { return float64(total) / float64(max(count, 1)) }
