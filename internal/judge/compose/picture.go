package compose

import (
	"slices"
	"sync"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/txn"
)

// A pictureCache keeps the last few pictures, so that each is drawn once for all the
// mails of its turn, which stand together in the outbox.
type pictureCache struct {
	mu   sync.Mutex
	kept []cachedPicture
}

type cachedPicture struct {
	ref      record.PictureRef
	revision int
	png      func() ([]byte, error)
}

const picturesKept = 16

func (c *pictureCache) get(ref record.PictureRef, revision int, draw func() ([]byte, error)) ([]byte, error) {
	c.mu.Lock()
	i := slices.IndexFunc(c.kept, func(h cachedPicture) bool { return h.ref == ref && h.revision == revision })
	if i < 0 {
		c.kept = append(c.kept[max(len(c.kept)-picturesKept, 0):], cachedPicture{ref, revision, sync.OnceValues(draw)})
		i = len(c.kept) - 1
	}
	png := c.kept[i].png
	c.mu.Unlock()
	return png()
}

// picture returns a mail's picture. A mail whose picture fails goes without it.
func (c *Composer) picture(ref *record.PictureRef) (png []byte) {
	if ref == nil {
		return nil
	}
	var (
		painter  movemaker.Painter
		scene    = movemaker.Scene{Game: ref.Game}
		revision int
	)
	err := c.Service.View(func(gs *game.Games) {
		g := gs.Peek(ref.Game)
		painter = g.Maker().(movemaker.Painter)
		turn := txn.Optional(gs.Tx.Ledger.Turn(ref.Game, ref.Serial))
		if turn == nil {
			turn, revision = &record.Turn{Turn: movemaker.Turn{Rules: g.Record.Rules, Before: g.Record.State}}, g.Record.Revision
		}
		if scene.Rules, scene.State = turn.Rules, turn.Before; ref.Played {
			scene.Record = turn.Record
		}
	})
	if err == nil {
		err = txn.Guard(func() (err error) {
			png, err = c.pictures.get(*ref, revision, func() ([]byte, error) { return painter.PNG(scene) })
			return err
		})
	}
	if err != nil {
		c.Service.Jobs.Log.Error("a picture could not be drawn", "game", ref.Game, "error", err)
		return nil
	}
	return png
}
