// Package standings works out a league's table. A table holds nothing secret: no address,
// no name that its bearer did not choose, and nothing of a round that hides its players.
package standings

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/scoring"
	"pbem.example/judge/templates"
)

// A Table is a league's standings.
type Table struct {
	League  string         `json:"league"`
	Title   string         `json:"title"` // of the variant
	Scoring record.Scoring `json:"scoring"`
	// Best is how many of a person's rounds count, or 0 if all do.
	Best int  `json:"best"`
	Over bool `json:"over"`
	// Hidden is set if the table lists only those who have had a round counted.
	Hidden   bool    `json:"hidden"`
	Entrants int     `json:"entrants"`
	Rounds   []Round `json:"rounds"`
	Rows     []Row   `json:"standings"`
}

// A Round is how far one has come.
type Round struct {
	Number int `json:"number"`
	// Open counts the boards that are not over.
	Open int `json:"open"`
	// A Hidden round has a board that hides its players, and is not counted.
	Hidden bool `json:"hidden"`
	// Boards names those that are public.
	Boards []string `json:"boards"`
}

// A Row is one person. People with the same total share a place.
type Row struct {
	Place  int    `json:"place"`
	Number int    `json:"number"`
	Name   string `json:"name"`
	Named  bool   `json:"named"`
	Total  Points `json:"total"`
	Left   bool   `json:"left,omitempty"`
	Rounds []Cell `json:"rounds"`
}

// A Cell is one person's round.
type Cell struct {
	State State              `json:"state"`
	Board string             `json:"board,omitempty"`
	Seat  movemaker.SeatName `json:"seat,omitempty"`
	Score Points             `json:"score"`
	// Dropped is set for a score that is not among the person's best.
	Dropped bool `json:"dropped,omitempty"`
}

// State is what a round was for a person.
type State string

// The states.
const (
	Absent   State = "absent" // or hidden
	Bye      State = "bye"
	Playing  State = "playing"
	NoResult State = "no_result" // the board was terminated
	Scored   State = "scored"
)

// Points are written with at most two decimals.
type Points float64

func (p Points) rounded() Points { return Points(math.Round(float64(p)*100) / 100) }

func (p Points) String() string { return strconv.FormatFloat(float64(p.rounded()), 'f', -1, 64) }

// MarshalJSON implements [encoding/json.Marshaler].
func (p Points) MarshalJSON() ([]byte, error) { return []byte(p.String()), nil }

// Of works out the table of a lobby and its season.
func Of(lobby *record.Game, season *record.Season, words *templates.Set) Table {
	t := Table{
		League: lobby.Name, Title: lobby.Title, Scoring: lobby.League.Scoring, Best: lobby.League.Best, Over: lobby.Stage == record.Over,
		Hidden: lobby.Masked() || slices.ContainsFunc(season.Rounds, (*record.Round).Masked), Entrants: len(lobby.Players()), Rounds: []Round{}, Rows: []Row{},
	}
	cells := map[int][]Cell{}
	for i, round := range season.Rounds {
		t.Rounds = append(t.Rounds, outline(i+1, round))
		if round.Masked() {
			continue
		}
		for number, cell := range cellsOf(round, t.Scoring) {
			if cells[number] == nil {
				cells[number] = slices.Repeat([]Cell{{State: Absent}}, len(season.Rounds))
			}
			cells[number][i] = cell
		}
	}
	for number, m := range entrants(lobby) {
		row := Row{Number: number, Left: !t.Hidden && (m.Left || !m.Playing), Rounds: cells[number]}
		if row.Rounds == nil && (t.Hidden || row.Left) {
			continue
		} else if row.Rounds == nil {
			row.Rounds = append([]Cell{}, slices.Repeat([]Cell{{State: Absent}}, len(season.Rounds))...)
		}
		// Some give their address as their name.
		if row.Named = m.Named && m.Name != "" && !strings.Contains(m.Name, "@"); row.Named {
			row.Name = m.Name
		} else {
			row.Name = words.Text("mail.league.unnamed", number)
		}
		row.addUp(t.Best)
		t.Rows = append(t.Rows, row)
	}
	t.rank()
	t.tellNamesApart()
	return t
}

// entrants finds the member who bears each number now, or bore it last.
func entrants(lobby *record.Game) map[int]*record.Member {
	all := map[int]*record.Member{}
	for _, m := range lobby.Members {
		if earlier := all[m.Number]; m.Number != 0 && (earlier == nil || !earlier.Playing) {
			all[m.Number] = m
		}
	}
	return all
}

func outline(number int, round *record.Round) Round {
	r := Round{Number: number, Open: len(round.Open()), Hidden: round.Masked(), Boards: []string{}}
	for _, board := range round.Boards {
		if board.Game != "" && !board.Private {
			r.Boards = append(r.Boards, board.Game)
		}
	}
	return r
}

// cellsOf scores a round by entrant. Whoever has left a seat scores nothing. Their
// replacement has its score if they are an entrant who was dealt no seat of their own.
func cellsOf(round *record.Round, system record.Scoring) map[int]Cell {
	cells, replacements := map[int]Cell{}, map[int]Cell{}
	for _, board := range round.Boards {
		scores := scoring.Score(system, board.Finish)
		for i, chair := range board.Chairs {
			cell := Cell{State: Playing, Seat: chair.Seat}
			if !board.Private {
				cell.Board = board.Game
			}
			if board.Finish != nil {
				cell.State = Scored
			} else if board.Over {
				cell.State = NoResult
			}
			if cells[chair.Dealt] = cell; board.Finish == nil {
				continue
			}
			if cell.Score = Points(scores[i]); chair.Holder == chair.Dealt {
				cells[chair.Dealt] = cell
			} else if cell.Score >= replacements[chair.Holder].Score {
				replacements[chair.Holder] = cell
			}
		}
	}
	for _, number := range round.Byes {
		cells[number] = cmp.Or(replacements[number], Cell{State: Bye})
	}
	for number, cell := range replacements {
		cells[number] = cmp.Or(cells[number], cell)
	}
	return cells
}

func (r *Row) addUp(best int) {
	var scored []*Cell
	for i := range r.Rounds {
		if r.Rounds[i].State == Scored {
			scored = append(scored, &r.Rounds[i])
		}
	}
	slices.SortStableFunc(scored, func(a, b *Cell) int { return cmp.Compare(b.Score, a.Score) })
	for i, cell := range scored {
		if cell.Dropped = best > 0 && i >= best; !cell.Dropped {
			r.Total += cell.Score
		}
	}
	r.Total = r.Total.rounded()
}

func (t *Table) rank() {
	slices.SortFunc(t.Rows, func(a, b Row) int { return cmp.Or(cmp.Compare(b.Total, a.Total), a.Number-b.Number) })
	for i := range t.Rows {
		if t.Rows[i].Place = i + 1; i > 0 && t.Rows[i].Total == t.Rows[i-1].Total {
			t.Rows[i].Place = t.Rows[i-1].Place
		}
	}
}

// tellNamesApart adds their numbers to people of the same name.
func (t *Table) tellNamesApart() {
	bearers := map[string]int{}
	for _, row := range t.Rows {
		bearers[record.FoldName(row.Name)]++
	}
	for i, row := range t.Rows {
		if row.Named && bearers[record.FoldName(row.Name)] > 1 {
			t.Rows[i].Name = fmt.Sprintf("%s (%d)", row.Name, row.Number)
		}
	}
}
