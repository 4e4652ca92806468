package diplomacy

import (
	"strings"

	"pbem.example/judge/internal/diplomacy/explain"
	"pbem.example/judge/internal/diplomacy/picture"
	"pbem.example/judge/internal/movemaker"
)

// PNG draws a scene for a mail.
func (m *Movemaker) PNG(scene movemaker.Scene) ([]byte, error) {
	drawn, err := m.draw(scene)
	if err != nil {
		return nil, err
	}
	return drawn.PNG()
}

// SVG draws a scene for a page.
func (m *Movemaker) SVG(scene movemaker.Scene) ([]byte, error) {
	drawn, err := m.draw(scene)
	if err != nil {
		return nil, err
	}
	return drawn.SVG(), nil
}

func (m *Movemaker) draw(scene movemaker.Scene) (*picture.Picture, error) {
	p, err := m.open(scene.Rules, scene.State)
	if err != nil {
		return nil, err
	}
	shown := picture.Scene{Position: p.now, Words: map[string]string{}}
	if !scene.Record.Empty() {
		if shown.Result, err = p.recall(scene.Record); err != nil {
			return nil, err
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
	return m.atlas.Draw(shown), nil
}
