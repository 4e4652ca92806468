package main

import (
	_ "embed" // for borders.txt
	"errors"
	"fmt"
	"strconv"
	"strings"

	"pbem.example/judge/internal/diplomacy/picture/europe"
	"pbem.example/judge/internal/diplomacy/picture/ink"
)

//go:embed borders.txt
var bordersFile string

// plan is borders.txt, projected onto the map.
type plan struct {
	// provinces hold the places that are wanted.
	provinces               []europe.Province
	borders, limits, canals []ink.Line
	earthworks              []coastEdit
}

// coastEdit is a change to the real coast.
type coastEdit struct {
	line  ink.Line
	width float64
	land  bool
}

func readPlan(text string) (*plan, error) {
	var p plan
	for n, line := range strings.Split(text, "\n") {
		var words []string
		var places ink.Line
		line, _, _ = strings.Cut(line, "#")
		for field := range strings.FieldsSeq(line) {
			var lon, lat float64
			if _, err := fmt.Sscanf(field, "%f,%f", &lon, &lat); err == nil {
				places = append(places, project(lon, lat))
			} else {
				words = append(words, field)
			}
		}
		if len(words)+len(places) == 0 {
			continue
		}
		if err := p.add(words, places); err != nil {
			return nil, fmt.Errorf("borders.txt:%d: %w", n+1, err)
		}
	}
	return &p, nil
}

func (p *plan) add(words []string, places ink.Line) error {
	if len(words) == 0 || len(places) == 0 {
		return errors.New("a line needs a keyword and a place")
	}
	switch kind, args := words[0], words[1:]; {
	case (kind == "land" || kind == "sea") && len(args) >= 3:
		p.provinces = append(p.provinces, europe.Province{
			Code: args[0], Sea: kind == "sea", Follows: strings.Trim(args[1], "-"), Unit: places[0],
			Coasts: map[string]ink.Point{}, Name: strings.Join(args[2:], " "),
		})
	case kind == "centre" && len(args) == 1 && p.province(args[0]) != nil:
		p.province(args[0]).Centre = places[0]
	case kind == "coast" && len(args) == 2 && p.province(args[0]) != nil:
		p.province(args[0]).Coasts[args[1]] = places[0]
	case kind == "border" && len(args) == 1:
		p.borders = append(p.borders, places)
	case kind == "limit" && len(args) == 1:
		p.limits = append(p.limits, places)
	case kind == "canal" && len(args) == 0:
		p.canals = append(p.canals, places)
	case (kind == "raise" || kind == "flood") && len(args) == 1:
		width, err := strconv.ParseFloat(args[0], 64)
		p.earthworks = append(p.earthworks, coastEdit{places, width, kind == "raise"})
		return err
	default:
		return fmt.Errorf("cannot read %q: see the head of the file", strings.Join(words, " "))
	}
	return nil
}

func (p *plan) province(code string) *europe.Province {
	for i := range p.provinces {
		if p.provinces[i].Code == code {
			return &p.provinces[i]
		}
	}
	return nil
}
