package club

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/game/timetable"
	"pbem.example/judge/internal/judge/inbound"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/league"
	"pbem.example/judge/internal/phrase"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/wording"
)

// inLobbies are the commands for members, other than settings, that work in a league as in a game.
const inLobbies = "password address reset_key my_zone format my_name zone press broadcast invite eject promote allow become_master"

// Fit makes the commands of games fit for leagues. A command for members that is not known
// to make sense in one is refused there. Fill is what SET BOTS does in a league.
func Fit(rows []inbound.Row, fill inbound.Handler) []inbound.Row {
	for i, each := range rows {
		rows[i].Forms = slices.Clone(each.Forms)
		for j, form := range each.Forms {
			rows[i].Forms[j].Run = fitted(each, form.Run, fill)
		}
	}
	return rows
}

func fitted(command row, run, fill inbound.Handler) inbound.Handler {
	switch role := command.Right.Role(); {
	case command.ID == "list":
		return lookUp(league.Describe, true, withLeagues(run))
	case command.ID == "whogame":
		return lookUp(league.Describe, false, run)
	case command.ID == "summary", command.ID == "status":
		return lookUp(league.Standings, false, run)
	case command.ID == "terminate":
		return inLeague(directing(league.End), run)
	case command.ID == "bots":
		return inLeague(fill, run)
	case command.Right == game.Anyone, slices.Contains(strings.Fields(inLobbies), command.ID):
		return run
	case role == game.Setters.Role(), command.ID == string(game.NoReveal.Name), command.ID == string(game.Unmoderated.Name):
		return inLeague(forBoards(command.Right, run), run)
	}
	return inLeague(func(r *request, _ statement) error { return r.Refuse(game.OnlyOnABoard, wording.Facts{}) }, run)
}

func inLeague(there, elsewhere inbound.Handler) inbound.Handler {
	return func(r *request, s statement) error {
		if g := r.Game(); g != nil && g.Record.League != nil {
			return there(r, s)
		}
		return elsewhere(r, s)
	}
}

// forBoards says of a setting if the boards under way cannot take it over.
func forBoards(right game.Right, set inbound.Handler) inbound.Handler {
	return func(r *request, s statement) error {
		lobby := r.Game().Record
		revision, before := lobby.Revision, lobby.Settings
		if err := set(r, s); err != nil {
			return err
		}
		hurries := (r.Member().Playing || r.Member().Since != "") && timetable.Hastens(before, lobby.Settings)
		if (hurries || lobby.Revision != revision || !right.HoldsIn(record.Running)) && league.UnderWay(r.Game()) {
			r.Say("league.next_round", wording.Facts{})
		}
		return nil
	}
}

// lookUp answers a question about a game otherwise if that is a league. With lists, FULL
// alone asks for all games and not for the sender's own.
func lookUp(answer func(*game.Game, *record.Member) game.Report, lists bool, run inbound.Handler) inbound.Handler {
	return func(r *request, s statement) error {
		name := intent.GameName(phrase.FirstWord(strings.Join(slices.DeleteFunc(strings.Fields(s.Args), intent.IsFull), " ")))
		if name == "" && r.Proven() && (s.Args == "" || !lists) {
			name = r.Game().Record.Name
		}
		lobby := findLeague(r, name)
		if lobby == nil {
			return run(r, s)
		}
		r.Tell(answer(lobby, reader(r, lobby)))
		return nil
	}
}

// withLeagues adds the public leagues to a list of games, and knows LIST LEAGUES.
func withLeagues(list inbound.Handler) inbound.Handler {
	return func(r *request, s statement) (err error) {
		only := intent.GameName(s.Args) == "leagues" && !r.Games.Exists("leagues")
		if !only {
			err = list(r, s)
		}
		if names := publicLeagues(r); only || len(names) > 0 && (s.Args == "" && r.Game() == nil || intent.IsFull(s.Args)) {
			r.Tell(game.Report{wording.Of("league.public", names)})
		}
		return err
	}
}
