package press

import (
	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/record"
)

// A thread has a number drawn by lot, which the keys of its mail carry. Its low bits
// say whether it began while the game was forming, when writers had no seats to hide.
const (
	threadMark   = 0xffff
	whileForming = 0x5a5a
)

func (w Writer) newThread() uint32 {
	thread := w.Actor.Game.Lot(w.Occasion).Uint32()
	switch {
	case w.Actor.Game.Record.Stage == record.Forming:
		return thread&^threadMark | whileForming
	case thread&threadMark == whileForming:
		return thread + 1
	}
	return thread
}

// unmasks reports whether a reply would tie a seat to what its player wrote or read
// before a gunboat game began.
func unmasks(g *game.Game, reply record.PressReply) bool {
	return g.Record.Masked() && g.Record.Stage != record.Forming && reply.Thread&threadMark == whileForming
}
