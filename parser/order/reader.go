// Package order reads Diplomacy orders as people write them: in the judges'
// notation, in zine shorthand or in plain English, on any board. A sentence is
// taken as a whole or not at all. What could mean two things is refused with the
// candidates. The orders in a question, a condition or other talk are not taken,
// but are listed in [Unsettled.Offers], so that the caller can ask their writer.
//
// Reading has four steps. A tokenizer looks words and phrases up in the board's
// lexicon and mends typos. A grammar fits each clause to the shape of an order.
// The words around the orders are weighed, which can only put an order in doubt.
// Resolution then picks, for a short name such as "Nor", the one province that
// fits the position. Whether an order is legal is left to the adjudicator, and
// the wording of any complaint to the caller.
package order

import (
	"errors"
	"sync"

	"pbem.example/judge/adjudicator"
	"pbem.example/judge/parser/order/internal/scene"
	"pbem.example/judge/parser/order/internal/words"
)

// The limits of one reading. Below them, time and memory are linear in the text.
const (
	MaxText    = 256 << 10 // bytes, not counting line ends
	MaxEntries = 2000      // neighbouring lines of chat make one entry
)

// ErrTooLong is the error for a text beyond MaxText or MaxEntries.
var ErrTooLong = errors.New("too much text to read as orders")

// Reader reads orders on one board. Making one takes a few milliseconds, so
// keep it. It is safe for concurrent use.
type Reader struct {
	board   *adjudicator.Board
	lexicon *words.Lexicon
	idle    sync.Pool // of *reading, for their buffers
}

// NewReader indexes the names of a board.
func NewReader(b *adjudicator.Board) *Reader {
	return &Reader{board: b, lexicon: words.NewLexicon(b)}
}

// Read reads the lines that a power wrote, in a position on the reader's board.
// The entries are in the order written. The only error is [ErrTooLong].
//
// With [adjudicator.NoPower] it reads orders for every power. Each then belongs
// to the power named before it ("France: A Par - Bur", or "France:" on a line
// above), and otherwise to the owner of its unit or of the centre built in.
func (r *Reader) Read(pos *adjudicator.Position, power adjudicator.Power, lines []string) ([]Entry, error) {
	return r.read(scene.Scene{Board: r.board, Pos: pos, Phase: pos.Phase.Kind, Writer: power}, lines)
}

// ReadAhead reads orders for a later phase, whose position is not yet known, so
// that they can be shown back. A short name is settled by the map alone, and
// units have only the labels that were written. When the phase comes, give the
// same lines to [Reader.Read].
func (r *Reader) ReadAhead(phase adjudicator.PhaseKind, power adjudicator.Power, lines []string) ([]Entry, error) {
	return r.read(scene.Scene{Board: r.board, Phase: phase, Writer: power}, lines)
}

func (r *Reader) read(s scene.Scene, lines []string) ([]Entry, error) {
	size := 0
	for _, line := range lines {
		size += len(line)
	}
	if size > MaxText || len(lines) > MaxText {
		return nil, ErrTooLong
	}
	g := r.begin(s, lines)
	defer r.idle.Put(g)
	g.entries = make([]Entry, 0, min(len(lines), 64))
	clauses := g.readClauses()
	if len(g.entries) > MaxEntries {
		return nil, ErrTooLong
	}
	g.setAsideOtherPhases()
	g.settleDoubles()
	g.preferIdleUnits()
	g.dropSettled()
	g.noteTaken()
	g.orderTheRest()
	g.addHints()
	g.addUnread(clauses)
	if len(g.entries) > MaxEntries {
		return nil, ErrTooLong
	}
	return g.entries, nil
}

// begin tokenizes the lines, in the buffers of an earlier reading if one is idle.
func (r *Reader) begin(s scene.Scene, lines []string) *reading {
	g, ok := r.idle.Get().(*reading)
	if !ok {
		g = new(reading)
	}
	g.scene, g.text = s, r.lexicon.Tokenize(g.text.Tokens, lines)
	g.scene.Index()
	g.resolver, g.nearest = resolver{scene: &g.scene, text: &g.text}, suggester{scene: &g.scene, text: &g.text}
	g.origins, g.rests, g.chatEnd = g.origins[:0], g.rests[:0], 0
	return g
}
