package command

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/judge/inbound"
	"pbem.example/judge/internal/judge/intent"
	"pbem.example/judge/internal/league"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/person"
	"pbem.example/judge/internal/press/addressee"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
)

func applicant(r *request, password, word string) game.Applicant {
	return game.Applicant{Address: r.From, Name: r.Sender().Name, Proven: r.ProvesSender(), Password: password, Word: word}
}

// meInto stands before the game in "Join me to vienna".
var meInto = regexp.MustCompile(`(?i)^me (?:up )?(?:to|in|into|for) `)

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
func create(r *request, s statement) error { return found(r, s, (*game.Games).Create, "topic.created") }

func newLeague(r *request, s statement) error {
	return found(r, s, league.Create, "topic.league_created")
}

// A founding makes a game or a league, and returns who runs it.
type founding func(gs *game.Games, name string, maker movemaker.Movemaker, variant movemaker.Variant, gunboat bool, who game.Applicant) (*game.Actor, game.Report, error)

func found(r *request, s statement, operation founding, topic wording.Name) error {
	words := withoutFiller(s.Args)
	if len(words) == 0 {
		return r.Misused(s)
	}
	// In "CREATE game xyz" the last word may be the name or a password.
	if all := strings.Fields(s.Args); len(all)-len(words) == 1 && !strings.EqualFold(words[0], "game") {
		return r.Refuse("create.which_word", wording.Facts{Text: strings.ToLower(all[0])})
	}
	name, gunboat := intent.GameName(words[0]), slices.ContainsFunc(words[1:], isGunboat)

	words = slices.DeleteFunc(words[1:], isGunboat)
	if len(words) > 1 && strings.EqualFold(words[0], "for") && intent.NewGameIn(s.Line) != "" { // "a game called pizza for us"
		words = nil
		r.Tell(game.Report{wording.Of("password.none", struct{}{})})
	}
	var password string
	if _, _, isVariant := r.Games.Service.Shelf.Variant(strings.Join(words, " ")); len(words) > 0 && !isVariant {
		if intent.IsSentence(s, words) {
			return wording.Refuse("create.sentence", struct{ Name, Command string }{name, s.Name})
		}
		password, words = words[0], words[1:]
	}
	maker, variant := r.Games.Service.DefaultVariant()
	if len(words) > 0 {
		var err error
		if maker, variant, err = variantNamed(r, strings.Join(words, " ")); err != nil {
			return err
		}
	}
	a, report, err := operation(r.Games, name, maker, variant, gunboat, applicant(r, password, ""))
	if err != nil {
		return err
	}
	r.Enter(a)
	r.Answer.Topic = topic
	r.Tell(report)
	mentionPassword(r, password)
	return nil
}

// cutAs splits "… AS France" at its AS.
func cutAs(words []string) (before []string, seat string) {
	i := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, "as") })
	if i < 0 {
		return words, ""
	}
	return words[:i], strings.Join(slice.Filter(words[i+1:], func(word string) bool { return movemaker.Fold(word) != "PLEASE" }), " ")
}

// practice reads "[variant] [AS seat]", or a seat alone.
func practice(r *request, s statement) (err error) {
	words, as := cutAs(strings.Fields(s.Args))
	maker, variant := r.Games.Service.DefaultVariant()
	wish := strings.Join(words, " ")
	if _, isSeat := seatsOf(r.Games.New("", maker, variant)).Find(wish); isSeat && as == "" {
		as = wish
	} else if wish != "" && !strings.EqualFold(wish, "game") {
		if maker, variant, err = variantNamed(r, wish); err != nil {
			return err
		}
	}
	seat, err := seatOrAny(r.Games.New("", maker, variant), as)
	if err != nil {
		return err
	}
	a, report, err := r.Games.Practice(maker, variant, seat, applicant(r, "", ""))
	if err == nil {
		r.Enter(a)
		r.Answer.Topic = "topic.practice"
	}
	return r.Report(report, err)
}

// form is DPjudge's word for opening a game to players, which here is open at once.
func form(r *request, _ statement) error {
	r.Say("form", wording.Facts{})
	return nil
}

// An entry is what someone writes to come into a game.
type entry struct {
	game, seat     string
	password, word string
	// sentence is set if further words were English, and so no password.
	sentence bool
}

// readEntry reads "[seat@]game [[AS] seat] [password [word]]". The seat may also
// come last, after AS.
func readEntry(r *request, s statement) (e entry) {
	args := s.Args
	words := strings.Fields(args)
	if !r.Reader().NamesGame(args) {
		words = withoutFiller(meInto.ReplaceAllString(args, ""))
	}
	words, as := cutAs(slices.DeleteFunc(words, isPlease))
	if len(words) == 0 {
		return e
	}
	e.seat, e.game = intent.SplitSeatAndGame(words[0])
	words = words[1:]
	var seats addressee.Parties
	if r.Reader().NamesGame(e.game) {
		seats = seatsOf(r.Games.Peek(e.game))
	}
	if after := strings.Fields(as); len(after) > 0 {
		_, taken := seats.Leading(after)
		taken = max(taken, 1)
		e.seat, words = strings.Join(after[:taken], " "), append(words, after[taken:]...)
	} else if name, taken := seats.Leading(words); taken > 0 && e.seat == "" && len(words[0]) > 1 {
		e.seat, words = string(name), words[taken:]
	}
	if e.sentence = len(words) > 0 && (len(words) > 2 || intent.IsSentence(s, words)); e.sentence {
		return e
	}
	words = append(words, "", "")
	e.password, e.word = words[0], words[1]
	return e
}

func isPlease(word string) bool { return movemaker.Fold(word) == "PLEASE" }

func mentionPassword(r *request, password string) {
	if password == "" {
		return
	}
	if !r.Proven() {
		r.Say("password.kept", wording.Facts{})
		return
	}
	prefix := intent.AnySeat
	switch seats, seat := seatsOf(r.Game()), r.Seat(); {
	case seat != nil:
		prefix = seats[slices.IndexFunc(seats, func(s movemaker.Seat) bool { return s.Name == seat.Name })].Letter
	case r.Member().Master:
		prefix = "M"
	case r.Member().Observer():
		prefix = "O"
	}
	if r.Say("password.set", wording.Facts{Text: prefix}); r.Member().Unproven {
		r.Tell(game.Report{wording.Of("password.on_trust", struct{}{})})
	}
}

func (e entry) apply(r *request, asPlayer bool) (*game.Application, error) {
	app, err := r.Games.Apply(e.game, applicant(r, e.password, e.word), asPlayer)
	if errors.Is(err, game.NoSuchGame) {
		return nil, noSuchGame(r, e.game)
	}
	if err == nil && e.sentence {
		r.Tell(game.Report{wording.Of("password.none", struct{}{})})
	}
	return app, err
}

func join(r *request, s statement) error {
	e := readEntry(r, s)
	if e.game == "" && r.RepliedGame() != "" {
		s.Args = r.RepliedGame() + " " + s.Args
		e = readEntry(r, s)
		e.password, e.word = "", ""
	}
	if e.game == "" {
		return r.Misused(s)
	}
	return e.join(r)
}

// takeOver takes the classic form too: a seat's letter before the game's name.
func takeOver(r *request, s statement) error {
	e, reader := readEntry(r, s), r.Reader()
	if e.game == "" {
		return r.Misused(s)
	}
	if e.seat == "" && !reader.NamesGame(e.game) && reader.NamesSeatAndGame(e.game) {
		e.seat, e.game = reader.SignOnTarget(e.game)
	}
	if strings.EqualFold(e.seat, "m") {
		return e.askToMaster(r)
	}
	return e.join(r)
}

func (e entry) join(r *request) error {
	if strings.EqualFold(e.seat, "master") {
		return e.askToMaster(r)
	}
	app, err := e.apply(r, true)
	if err != nil {
		return err
	}
	seat, err := seatOrAny(app.Game, e.seat)
	if err != nil {
		return err
	}
	joined, err := app.Join(seat)
	switch {
	case errors.Is(err, game.AlreadyPlaying) && person.OfferToDisown(app.Game, r.From):
		r.Tell(game.Report{wording.Of("sender.claimed", struct{}{})})
		return err
	case err != nil:
		r.Tell(joined.Report)
		return err
	case joined.Unproven:
		r.EnterUnproven(joined.Actor)
	default:
		r.Enter(joined.Actor)
	}
	r.Welcome(joined.Report)
	if onFile := r.Member().Addresses; len(onFile) > 1 {
		r.Say("address.changed", wording.Facts{Names: slice.Strings(onFile)})
	}
	mentionPassword(r, app.Applicant.Password)
	return nil
}

func observe(monitor bool) inbound.Handler {
	return func(r *request, s statement) error {
		e := readEntry(r, s)
		if e.game == "" {
			return r.Misused(s)
		}
		return e.observe(r, monitor)
	}
}

func (e entry) observe(r *request, monitor bool) error {
	app, err := e.apply(r, false)
	if err != nil {
		return err
	}
	a, report, err := app.Observe(monitor)
	if err != nil {
		return err
	}
	if app.Unproven {
		r.EnterUnproven(a)
	} else {
		r.Enter(a)
	}
	r.Answer.Topic = "topic.observing"
	r.Tell(report)
	mentionPassword(r, app.Applicant.Password)
	return nil
}

// askToMaster is DPjudge's TAKEOVER master@game. The sender becomes an observer,
// and the master is asked to hand over.
func (e entry) askToMaster(r *request) error {
	if err := e.observe(r, false); err != nil {
		g := r.Games.Open(e.game)
		if !errors.Is(err, game.AlreadyAMember) || !g.MemberOf(r.From).Observer() {
			return err
		}
		r.EnterUnproven(g.As(g.MemberOf(r.From)))
	}
	masters := r.Game().Record.Masters()
	for _, master := range masters {
		handOver := "PROMOTE " + string(r.From)
		if !master.Playing {
			handOver += "\nRESIGN"
		}
		r.AskToConfirm(r.Game().As(master), "", "doubt.handover", handOver)
	}
	r.Say("handover.asked", wording.Facts{N: len(masters)})
	return nil
}
