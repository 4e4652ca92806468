package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/parser/command"
)

func (j *Judge) defaultVariant() (movemaker.Movemaker, movemaker.Variant) {
	return j.shelf[0], j.shelf[0].Variants()[0]
}

func (v *visit) variantNamed(words string) (movemaker.Movemaker, movemaker.Variant, error) {
	maker, variant, ok := v.shelf.Variant(words)
	if !ok {
		var names []string
		for _, each := range v.shelf.Variants() {
			names = append(names, each.Name)
		}
		return nil, variant, v.refuse("variant.unknown", facts{Names: names})
	}
	return maker, variant, nil
}

// mayCreate applies the operator's rules on who starts games, and how many.
func (v *visit) mayCreate() error {
	listed := func(creator string) bool {
		creator = strings.ToLower(creator)
		return v.in.From == creator || strings.HasPrefix(creator, "@") && strings.HasSuffix(v.in.From, creator)
	}
	if len(v.config.Creators) > 0 && !slices.ContainsFunc(v.config.Creators, listed) {
		return v.refuse("create.restricted", facts{})
	}
	if games := (quota{"games " + v.in.From, v.config.Limits.GamesPerDay, 24 * time.Hour}); v.spend(games) > 0 {
		return v.refuse("create.capped", facts{Limit: games.limit})
	}
	return nil
}

// withoutFiller drops the likes of "a game called" before a game's name.
func withoutFiller(args string) []string {
	words := strings.Fields(args)
	for len(words) > 1 && slices.Contains([]string{"a", "the", "my", "our", "new", "game", "called", "named"}, strings.ToLower(words[0])) {
		words = words[1:]
	}
	return words
}

func isGunboat(word string) bool { return strings.EqualFold(word, "gunboat") }

// create reads "game [password] [variant] [gunboat]". A variant's name is never
// taken for a password.
func create(v *visit, s command.Statement) error {
	words := withoutFiller(s.Args)
	if len(words) == 0 {
		return v.misused(s)
	}
	// In "CREATE game xyz" the last word may be the name or a password.
	if all := strings.Fields(s.Args); len(all)-len(words) == 1 && !strings.EqualFold(words[0], "game") {
		return v.refuse("create.which_word", facts{Text: strings.ToLower(all[0])})
	}
	name, gunboat := gameName(words[0]), slices.ContainsFunc(words[1:], isGunboat)
	if !validGameName(name) {
		return v.refuse("create.bad_name", facts{N: minGameName, Limit: maxGameName})
	}
	words = slices.DeleteFunc(words[1:], isGunboat)
	var password string
	if _, _, isVariant := v.shelf.Variant(strings.Join(words, " ")); len(words) > 0 && !isVariant {
		password, words = words[0], words[1:]
	}
	maker, variant := v.defaultVariant()
	if len(words) > 0 {
		var err error
		if maker, variant, err = v.variantNamed(strings.Join(words, " ")); err != nil {
			return err
		}
	}
	if v.peek(name) != nil {
		return v.refuse("create.taken", facts{Game: name})
	}
	if err := v.mayCreate(); err != nil {
		return err
	}
	g := v.keep(v.newGame(name, maker, variant))
	g.Settings.Gunboat = gunboat
	master := v.admit(g, password)
	master.Master = true
	v.enter(g, master, byPassword)
	v.topic = "topic.created"
	v.say("created", facts{Text: g.Title, N: len(g.Seats), Who: v.config.Address, Yes: gunboat})
	v.mentionPassword(password)
	v.log.Info("game created", "game", name, "variant", g.Variant)
	return nil
}

// cutAs splits "… AS France" at its AS.
func cutAs(words []string) (before []string, seat string) {
	i := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, "as") })
	if i < 0 {
		return words, ""
	}
	return words[:i], strings.Join(keepIf(words[i+1:], func(word string) bool { return fold(word) != "PLEASE" }), " ")
}

// practice starts a private game against computers, which waits only for its player.
func practice(v *visit, s command.Statement) error {
	words, as := cutAs(strings.Fields(s.Args))
	maker, variant := v.defaultVariant()
	g := v.newGame("", maker, variant)
	wish := strings.Join(words, " ")
	if _, isSeat := g.roll().find(wish); isSeat && as == "" {
		as = wish
	} else if wish != "" && !strings.EqualFold(wish, "game") {
		maker, variant, err := v.variantNamed(wish)
		if err != nil {
			return err
		}
		g.setVariant(maker, variant)
	}
	if _, ok := g.position().(movemaker.Computer); !ok {
		return v.refuse("bot.unsupported", facts{})
	}
	// Where the seats take turns, the newcomer moves first.
	var seat *record.Seat
	if first := keepIf(g.Seats, func(s *record.Seat) bool { return g.Standing.Of(s.Name).Owes }); len(first) == 1 {
		seat = first[0]
	}
	if as != "" {
		var err error
		if seat, err = v.seatIn(g, as); err != nil {
			return err
		}
	}
	if err := v.mayCreate(); err != nil {
		return err
	}
	g.Name = v.practiceName()
	v.keep(g)
	g.Settings.Private, g.Settings.Practice, g.Settings.Suggest = true, true, true
	for _, clock := range clocks() {
		table := g.Settings.Timetable(clock)
		table.Next, table.Delay, table.Warn = record.Duration(14*24*time.Hour), 0, 0
	}
	m := v.admit(g, "")
	m.Master, m.Playing = true, true
	if seat != nil {
		seat.Player, m.Seat = m.ID, seat.Name
	}
	g.fillWithComputers("")
	v.enter(g, m, byPassword)
	v.topic = "topic.practice"
	v.say("practice", facts{})
	return nil
}

func (w *work) practiceName() string {
	const key = "practice"
	n := *cmp.Or(optional(record.Note[int](w.ledger, judgeTopic, key)), new(0))
	for {
		n++
		if name := fmt.Sprintf("practice%d", n); w.peek(name) == nil {
			check(record.PutNote(w.ledger, judgeTopic, key, n, time.Time{}))
			return name
		}
	}
}

// form is DPjudge's word for opening a game to players, which here is open at once.
func form(v *visit, _ command.Statement) error {
	v.say("form", facts{})
	return nil
}
