package diplomacy

import (
	"strings"

	adj "pbem.example/judge/adjudicator"
	"pbem.example/judge/internal/diplomacy/explain"
	"pbem.example/judge/internal/diplomacy/picture"
	"pbem.example/judge/internal/movemaker"
)

// PNG draws a scene for a mail.
func (m *Movemaker) PNG(scene movemaker.Scene) ([]byte, error) {
	shown, err := m.scene(scene)
	if err != nil {
		return nil, err
	}
	if len(scene.Focus) == 0 {
		return m.atlas.Draw(shown).PNG()
	}
	var focus []adj.Province
	for _, name := range scene.Focus {
		place, err := shown.Position.Board.ParsePlace(name)
		if err != nil {
			return nil, err
		}
		focus = append(focus, place.Province)
	}
	return m.atlas.CloseUp(shown, focus)
}

// SVG draws a scene for a page.
func (m *Movemaker) SVG(scene movemaker.Scene) ([]byte, error) {
	shown, err := m.scene(scene)
	if err != nil {
		return nil, err
	}
	return m.atlas.Draw(shown).SVG(), nil
}

func (m *Movemaker) scene(scene movemaker.Scene) (picture.Scene, error) {
	p, err := m.open(scene.Rules, scene.State)
	if err != nil {
		return picture.Scene{}, err
	}
	shown := picture.Scene{Position: p.now, Words: map[string]string{}}
	if !scene.Record.Empty() {
		if shown.Result, err = p.recall(scene.Record); err != nil {
			return picture.Scene{}, err
		}
	}
	shown.Caption = m.say("caption", struct {
		Game, Phase  string
		Played, Over bool
	}{scene.Game, explain.PhaseName(m.words, p.now.Phase), shown.Result != nil, p.over()})
	for line := range strings.Lines(m.say("legend", nil)) {
		if key, word, ok := strings.Cut(line, ":"); ok {
			shown.Words[strings.TrimSpace(key)] = strings.TrimSpace(word)
		}
	}
	return shown, nil
}
