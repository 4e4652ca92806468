package bot

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Style is what a master may set of a computer player. The zero value is
// "neutral aggressiveness 50". Styles can be compared with ==, and are stored as
// their words.
type Style struct {
	temperament Temperament
	tilt        int // aggressiveness less usualAggressiveness
	posture     Posture
	isPinned    bool
	override    weights
	overridden  [numWeights]bool
}

const (
	usualAggressiveness = 50
	maxAggressiveness   = 100
	auto                = "auto" // hands a posture or weight back to the player
)

// StylePart is the part of a style that a [StyleError] is about.
type StylePart string

// The parts of a style.
const (
	PartTemperament    StylePart = "temperament"
	PartAggressiveness StylePart = "aggressiveness"
	PartPosture        StylePart = "posture"
	PartWeight         StylePart = "weight"
	PartWeightValue    StylePart = "weight value"
)

// StyleError is a word that [Style.With] could not use.
type StyleError struct {
	Part  StylePart
	Word  string   // empty if the words ended too soon
	Valid []string // the valid words, or for a number its range, as "0 to 100"
}

// Error says what was read and what is valid.
func (e *StyleError) Error() string {
	valid := strings.Join(e.Valid, ", ")
	if e.Word == "" {
		return fmt.Sprintf("the %s is missing; write one of: %s", e.Part, valid)
	}
	return fmt.Sprintf("%q is no %s; write one of: %s", e.Word, e.Part, valid)
}

// Temperament gives the style's temperament.
func (s Style) Temperament() Temperament { return s.temperament }

// Aggressiveness is the chance, in percent, of each nudge of the temperament.
func (s Style) Aggressiveness() int { return usualAggressiveness + s.tilt }

// With lays a master's words over the style: any of a temperament,
// "aggressiveness N", "posture NAME" and "weight NAME N", in any order and letter
// case. "posture auto" and "weight NAME auto" undo those two. Its error is a
// *[StyleError], and then the style comes back unchanged.
func (s Style) With(text string) (Style, error) {
	next, words := s, splitStyle(text)
	for len(words) > 0 {
		var err error
		switch word := words.take(); word {
		case "aggressiveness", "aggression":
			err = next.setAggressiveness(words.take())
		case "posture":
			err = next.setPosture(words.take())
		case "weight":
			err = next.setWeight(words.take(), words.take())
		case "temperament":
			err = next.temperament.UnmarshalText([]byte(words.take()))
		default:
			err = next.temperament.UnmarshalText([]byte(word))
		}
		if err != nil {
			return s, err
		}
	}
	return next, nil
}

type styleWords []string

// splitStyle keeps a comma inside a word, where it may be a decimal comma.
func splitStyle(text string) styleWords {
	var words styleWords
	separates := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("=:;", r) }
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), separates) {
		word = strings.TrimRight(word, ".,%")
		if _, err := parseDecimal(word); err == nil {
			words = append(words, word)
		} else {
			words = append(words, strings.Fields(strings.ReplaceAll(word, ",", " "))...)
		}
	}
	return words
}

func parseDecimal(word string) (float64, error) {
	return strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 64)
}

func (w *styleWords) take() string {
	if len(*w) == 0 {
		return ""
	}
	word := (*w)[0]
	*w = (*w)[1:]
	return word
}

func (s *Style) setAggressiveness(word string) error {
	n, err := strconv.Atoi(word)
	if err != nil || n < 0 || n > maxAggressiveness {
		return &StyleError{PartAggressiveness, word, []string{fmt.Sprint("0 to ", maxAggressiveness)}}
	}
	s.tilt = n - usualAggressiveness
	return nil
}

func (s *Style) setPosture(word string) error {
	if word == auto {
		s.posture, s.isPinned = 0, false
		return nil
	}
	i, err := findWord(PartPosture, word, append(postureNames(), auto))
	s.posture, s.isPinned = Posture(i), true
	return err
}

func (s *Style) setWeight(name, value string) error {
	var names []string
	for _, row := range Weights() {
		names = append(names, row.Name)
	}
	i, err := findWord(PartWeight, name, names)
	if err != nil {
		return err
	}
	if value == auto {
		s.override[i], s.overridden[i] = 0, false
		return nil
	}
	if v, err := parseDecimal(value); err == nil && v >= 0 && v <= MaxWeight {
		s.override[i], s.overridden[i] = v, true
		return nil
	}
	return &StyleError{PartWeightValue, value, []string{fmt.Sprint("0 to ", MaxWeight), auto}}
}

func findWord(part StylePart, word string, valid []string) (int, error) {
	if i := slices.Index(valid, word); i >= 0 {
		return i, nil
	}
	return 0, &StyleError{part, word, valid}
}

// String gives the words that make this style from the zero one.
func (s Style) String() string {
	words := []string{fmt.Sprintf("%s aggressiveness %d", s.temperament, s.Aggressiveness())}
	if s.isPinned {
		words = append(words, "posture", s.posture.String())
	}
	for i, row := range Weights() {
		if s.overridden[i] {
			words = append(words, fmt.Sprintf("weight %s %g", row.Name, s.override[i]))
		}
	}
	return strings.Join(words, " ")
}

// MarshalText writes [Style.String].
func (s Style) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText lays the words over the zero style.
func (s *Style) UnmarshalText(text []byte) (err error) {
	*s, err = Style{}.With(string(text))
	return err
}

func (s Style) pinned(otherwise Posture) Posture {
	if s.isPinned {
		return s.posture
	}
	return otherwise
}

// weigh gives the weights in force: the posture's, nudged by the temperament,
// and then the master's own, which nothing moves.
func (s Style) weigh(m Memory, withoutPostures bool) weights {
	w := postureWeights(s.pinned(m.Posture))
	if withoutPostures {
		w = evenWeights()
	}
	s.nudge(&w, m)
	for i, set := range s.overridden {
		if set {
			w[i] = s.override[i]
		}
	}
	return w
}
