package judge

import (
	"slices"
	"strings"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
)

type colour int

const (
	usualColour colour = iota
	white
	anonymous
)

// A pressRequest is what the line of a PRESS or BROADCAST asks for.
type pressRequest struct {
	to, fakeTo    []movemaker.SeatName
	colour        colour
	from          *record.Seat
	noFake, quiet bool
}

func isPressOption(word string) bool {
	return slices.Contains([]string{"TO", "WHITE", "GREY", "GRAY", "ANONYMOUS", "FAKE", "NOFAKE", "NO", "FROM", "QUIET"}, fold(word))
}

// cutPressLine parts the options of press from any text after a colon.
func cutPressLine(args string) (options, text string) {
	options, text, _ = strings.Cut(args, ":")
	if words := strings.Fields(options); len(words) > 0 && fold(words[len(words)-1]) == "TO" {
		more, rest, _ := strings.Cut(text, ":") // PRESS TO: Germany
		return options + " " + more, rest
	}
	return options, text
}

// pressOptions reads the options of press, in any order.
func (v *visit) pressOptions(text string, broadcast bool) (r pressRequest, err error) {
	everyone := v.g.everyone().names()
	if broadcast {
		r.to = everyone
	}
	for words := strings.Fields(text); len(words) > 0 && err == nil; {
		end := 1 + slices.IndexFunc(append(slices.Clone(words[1:]), "TO"), isPressOption)
		option, list := fold(words[0]), strings.Join(words[1:end], " ")
		next := ""
		if end < len(words) {
			next = fold(words[end])
		}
		switch {
		case strings.HasPrefix(words[0], "+"), strings.HasPrefix(words[0], "-"):
			r.to, err = v.recipients(words[0] + " " + list)
		case option == "TO":
			r.to, err = v.recipients(list)
		case option == "FROM":
			r.from, err = v.falseSender(list)
		case option == "NO" && list == "" && next == "FAKE":
			r.noFake, end = true, end+1
		case option == "FAKE" && list == "" && next == "FROM":
		case option == "FAKE" && list == "" && next == "TO" && r.to != nil:
			last := end + 1 + slices.IndexFunc(append(slices.Clone(words[end+1:]), "TO"), isPressOption)
			r.fakeTo, err = v.recipients(strings.Join(words[end+1:last], " "))
			end = last
		case option == "FAKE" && list == "" && next == "TO":
			err = v.refuse("press.fake_first", facts{})
		case option == "FAKE" && (list == "" || fold(list) == "BROADCAST"):
			r.fakeTo = everyone
		case option == "FAKE":
			r.fakeTo, err = v.recipients(list)
		case option == "WHITE":
			r.colour, end = white, 1
		case option == "GREY", option == "GRAY", option == "ANONYMOUS":
			r.colour, end = anonymous, 1
		case option == "NOFAKE":
			r.noFake, end = true, 1
		case option == "QUIET":
			r.quiet, end = true, 1
		default:
			err = v.refuse("press.bad_option", facts{Text: excerpt(words[0], 40)})
		}
		words = words[end:]
	}
	if err == nil && len(r.to) == 0 {
		err = v.refuse("press.to_whom", facts{})
	}
	return r, err
}

// recipients reads "FG", "+FG", "France, Germany", "ALL", "ALL BUT R" and "-R".
func (v *visit) recipients(text string) ([]movemaker.SeatName, error) {
	everyone := v.g.everyone()
	words := strings.Fields(text)
	but, all := strings.CutPrefix(strings.TrimSpace(text), "-")
	if all && words[0] == "-" { // "PRESS - Germany" must not go to all but Germany
		return nil, v.refuse("press.to_whom", facts{})
	}
	if len(words) > 0 && slices.Contains([]string{"ALL", "EVERYONE", "EVERYBODY"}, fold(words[0])) {
		if all = true; len(words) == 1 {
			return everyone.names(), nil
		}
		if fold(words[1]) != "BUT" && fold(words[1]) != "EXCEPT" {
			return nil, v.refuse("press.bad_option", facts{Text: excerpt(words[1], 40)})
		}
		but = strings.Join(words[2:], " ")
	}
	named, err := v.seatList(everyone, but)
	if err == nil && len(named) == 0 {
		err = v.refuse("press.to_whom", facts{})
	}
	if err != nil || !all {
		return named, err
	}
	// A master who plays may be the one who is left out. They get it in their seat, or not at all.
	if slices.ContainsFunc(v.g.masters(), func(m *record.Member) bool { return m.Playing }) {
		named = append(named, theMaster)
	}
	return keepIf(everyone.names(), func(name movemaker.SeatName) bool { return !slices.Contains(named, name) }), nil
}

func (v *visit) falseSender(words string) (*record.Seat, error) {
	seat, err := v.seatNamed(words)
	switch {
	case err != nil || seat == v.seat:
		return nil, err
	case seat.Player == 0:
		return nil, v.refuse("press.nobody", facts{Names: []string{string(seat.Name)}})
	}
	return seat, nil
}
