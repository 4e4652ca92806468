package diplomacy

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"slices"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/classicmail"
	"pbem.example/judge/internal/diplomacy/savedgame"
	"pbem.example/judge/internal/movemaker"
)

// Export writes a game's played phases and its present position. It holds no
// pending orders, press or addresses.
func (m *Movemaker) Export(saved movemaker.Saved) ([]byte, error) {
	last, err := m.open(saved.Rules, saved.State)
	if err != nil {
		return nil, err
	}
	file := savedgame.New(saved.Game, last.now.Board)
	file.Judge = &savedgame.Extra{Rules: saved.Rules.RawMessage}
	for _, turn := range saved.Turns {
		before, result, err := m.reopen(turn)
		if err != nil {
			return nil, err
		}
		file.AddPlayed(before.now, before.rulebook.stored.Options, result)
		if err := before.restoreAsides(file); err != nil {
			return nil, err
		}
	}
	var winners []adj.Power
	for _, power := range last.now.Board.Powers() {
		if slices.Contains(saved.Winners, last.rulebook.prepared.seat(power)) {
			winners = append(winners, power)
			file.Judge.Winners = append(file.Judge.Winners, string(last.rulebook.prepared.seat(power)))
		}
	}
	if saved.Over || last.over() {
		file.AddEnd(last.now, winners)
	} else {
		file.AddOpen(last.now)
	}
	if err := last.restoreAsides(file); err != nil {
		return nil, err
	}
	return json.Marshal(file)
}

func (p *position) restoreAsides(file *savedgame.Game) error {
	kept, err := p.memories()
	file.Restore(p.now, kept.Asides)
	return err
}

// Import replays a saved game, or a judge's LIST and HISTORY mails.
func (m *Movemaker) Import(game string, data []byte) (movemaker.Saved, error) {
	switch mails, err := classicmail.Read(data); {
	case err != nil:
		return movemaker.Saved{}, err
	case mails != nil:
		return m.importMails(game, mails)
	}
	file, err := savedgame.Read(data)
	if err != nil && !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		err = errors.New(`the file is not one whole JSON object, nor has it the line ":: Judge:" of a LIST or HISTORY mail`)
	}
	if err != nil {
		return movemaker.Saved{}, err
	}
	candidates, err := m.rulesOf(file)
	if err != nil {
		return movemaker.Saved{}, err
	}
	var farthest *replay
	for _, rules := range candidates {
		r := &replay{maker: m, file: file, saved: movemaker.Saved{Game: cmp.Or(game, file.ID), Rules: rules}}
		if r.err = r.run(); r.err == nil {
			return r.saved, nil
		}
		if farthest == nil || len(r.saved.Turns) > len(farthest.saved.Turns) {
			farthest = r
		}
	}
	return movemaker.Saved{}, farthest.err
}

// rulesOf lists the rules under which a file may have been played. Only this
// judge's own files say. Other programs follow the DATC, whose editions before
// 3.0 counted forced removals from the home centres, and let an army walk when
// nobody convoyed it.
func (m *Movemaker) rulesOf(file *savedgame.Game) (candidates []movemaker.Rules, err error) {
	if file.Judge != nil {
		return []movemaker.Rules{{RawMessage: file.Judge.Rules}}, nil
	}
	var rules storedRules
	if rules.boardChoice, err = m.choose(cmp.Or(file.Board(), "standard")); err != nil {
		return nil, err
	}
	if file.BuildsAnywhere() {
		rules.Builds = anyCenters
	}
	for _, options := range []map[string]string{nil, {"disband_distance": "home_centers", "land_fallback": "if_unordered"}} {
		if rules.Options, err = rules.Options.WithAll(options); err != nil {
			return nil, err
		}
		doc, err := rules.document()
		if err != nil {
			return nil, err
		}
		candidates = append(candidates, doc)
	}
	return candidates, nil
}
