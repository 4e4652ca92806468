package judge

import (
	"slices"
	"sync"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
)

// A pictureRef names the picture of a turn, before it or as it was played. It is
// part of the stored format.
type pictureRef struct {
	Game   string `json:"game"`
	Serial int    `json:"serial"`
	Played bool   `json:"played,omitempty"`
}

// A gallery keeps the last few pictures, so that each is drawn once for all the
// mails of its turn, which stand together in the outbox.
type gallery struct {
	mu   sync.Mutex
	hung []hungPicture
}

type hungPicture struct {
	ref      pictureRef
	revision int
	png      func() ([]byte, error)
}

const galleryRoom = 16

func (g *gallery) picture(ref pictureRef, revision int, draw func() ([]byte, error)) ([]byte, error) {
	g.mu.Lock()
	i := slices.IndexFunc(g.hung, func(h hungPicture) bool { return h.ref == ref && h.revision == revision })
	if i < 0 {
		g.hung = append(g.hung[max(len(g.hung)-galleryRoom, 0):], hungPicture{ref, revision, sync.OnceValues(draw)})
		i = len(g.hung) - 1
	}
	png := g.hung[i].png
	g.mu.Unlock()
	return png()
}

// draw returns a mail's picture. A mail whose picture fails goes without it.
func (j *Judge) draw(ref *pictureRef) (png []byte) {
	if ref == nil {
		return nil
	}
	defer func() {
		if cause := recover(); cause != nil {
			j.log.Error("a picture could not be drawn", "game", ref.Game, "error", faultOf(cause))
		}
	}()
	var (
		painter  movemaker.Painter
		scene    = movemaker.Scene{Game: ref.Game}
		revision int
	)
	check(j.view(func(w *work) {
		g := w.peek(ref.Game)
		painter = g.maker().(movemaker.Painter)
		turn := optional(w.ledger.Turn(ref.Game, ref.Serial))
		if turn == nil {
			turn, revision = &record.Turn{Turn: movemaker.Turn{Rules: g.Rules, Before: g.State}}, g.Revision
		}
		if scene.Rules, scene.State = turn.Rules, turn.Before; ref.Played {
			scene.Record = turn.Record
		}
	}))
	return must(j.gallery.picture(*ref, revision, func() ([]byte, error) { return painter.PNG(scene) }))
}
