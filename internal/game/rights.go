package game

import (
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/wording"
)

// A Right is who may do a thing, and when: one role, joined by | to the stages.
// With no stage it holds in all.
type Right int

// The roles.
const (
	Anyone Right = iota
	Members
	// Entrants play, or wait to be dealt a seat.
	Entrants
	Players
	// Setters are the masters, and the players too in an unmoderated game.
	Setters
	Masters
	// Overseers are masters who do not play.
	Overseers

	roles Right = 7
)

// The stages.
const (
	WhileForming Right = 8 << iota
	WhileRunning
	onceOver

	UntilOver   = WhileForming | WhileRunning
	OnceStarted = WhileRunning | onceOver
)

// Role names the role as the wordings know it.
func (r Right) Role() string {
	return [...]string{"anyone", "member", "entrant", "player", "setter", "master", "overseer"}[r&roles]
}

// HoldsIn reports whether the right can be used in a stage.
func (r Right) HoldsIn(stage record.Stage) bool {
	stages := map[record.Stage]Right{record.Forming: WhileForming, record.Running: WhileRunning, record.Over: onceOver}
	return r&^roles == 0 || r&stages[stage] != 0
}

// Lacks says why the actor does not have a right, or returns "".
func (a *Actor) Lacks(r Right) wording.Reason {
	stage, inRole := a.Game.Record.Stage, a.inRole(r&roles)
	switch {
	case !a.Member.Present():
		return NotAMember
	case a.Game.Record.League != nil && !r.HoldsIn(record.Forming):
		return OnlyOnABoard
	case !r.HoldsIn(stage) && (inRole || r&roles == Players):
		return map[record.Stage]wording.Reason{record.Forming: NotStarted, record.Running: AlreadyStarted, record.Over: GameOver}[stage]
	case !inRole:
		return NotEntitled
	}
	return ""
}

// May refuses an actor who lacks a right.
func (a *Actor) May(r Right) error {
	if reason := a.Lacks(r); reason != "" {
		return a.Game.Refuse(reason, wording.Facts{Text: r.Role()})
	}
	return nil
}

func (a *Actor) inRole(role Right) bool {
	switch m := a.Member; role {
	case Members:
		return a.For != nil
	case Entrants:
		return a.For != nil && a.For.Playing
	case Players:
		return a.Seat() != nil
	case Setters:
		return m.Master || m.Playing && a.Game.Record.Settings.Unmoderated && a.Game.Record.League == nil
	case Masters:
		return m.Master
	case Overseers:
		return m.Impartial()
	}
	return true
}
