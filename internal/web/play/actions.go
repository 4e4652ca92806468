package play

import (
	"crypto/rand"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/press"
	"pbem.example/judge/internal/press/box"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/txn"
)

// An action does what a player's form asks. It returns the page to show next, as a
// path below the game's, or a refusal.
type action func(a *game.Actor, form url.Values) (next string, err error)

// acting makes a handler of an action, of which nothing is kept if it is refused.
func acting(act action) func(*visit) error {
	return func(v *visit) error {
		var instead func() error
		var next, problem string
		var refusal error
		err := v.change(func(gs *game.Games) {
			var a *game.Actor
			if a, instead = v.player(gs); a == nil {
				return
			}
			g := gs.Open(v.gameName())
			a = g.As(g.Record.Member(a.Member.ID))
			a.Prove("")
			if seat := v.r.PostForm.Get("as"); seat != "" {
				refusal = a.InSeat(movemaker.SeatName(seat))
			}
			if refusal == nil {
				next, refusal = act(a, v.r.PostForm)
			}
			if refusal == nil {
				if a.Finish(); !a.MayOrder() { // a vote has ended the game
					next = ""
				}
				return
			}
			var worded bool
			if problem, worded = a.Game.Words().Why(refusal); !worded {
				txn.Check(refusal)
			}
			gs.Discard()
		})
		switch {
		case err != nil:
			return err
		case instead != nil:
			return instead()
		case errors.Is(refusal, game.StalePage), errors.Is(refusal, game.OtherSeat), errors.Is(refusal, game.PhaseClosed):
			return v.orders(http.StatusConflict, problem)
		case refusal != nil:
			return v.orders(http.StatusBadRequest, problem)
		case v.wantsJSON():
			return showOrders(v)
		}
		return v.redirect("games/" + v.gameName() + next)
	}
}

func inPhase(a *game.Actor, form url.Values) error {
	serial, _ := strconv.Atoi(form.Get("turn")) // No turn is 0.
	return a.InPhase(game.TurnName{Serial: serial, Phase: movemaker.PhaseID(form.Get("phase"))})
}

func choose(a *game.Actor, form url.Values) (string, error) {
	if err := inPhase(a, form); err != nil {
		return "", err
	}
	page := game.Page{Draft: form.Has("draft")}
	if form.Has("question") {
		page.Question = new(form.Get("question"))
	}
	for i := 0; form.Has("order" + strconv.Itoa(i)); i++ {
		page.Choices = append(page.Choices, game.Choice{Shown: form.Get("shown" + strconv.Itoa(i)), Chosen: form.Get("order" + strconv.Itoa(i))})
	}
	report := a.Return()
	outdated, err := a.Choose(page)
	if err != nil {
		return "", err
	}
	if a.Acknowledge(report, page.Draft); outdated {
		return "/orders?changed", nil
	}
	return "/orders", nil
}

// onDesk runs an operation that makes a change for the open phase.
func onDesk(a *game.Actor, form url.Values, change record.WebChange, operation func() (game.Report, error)) error {
	if err := inPhase(a, form); err != nil {
		return err
	}
	returned := a.Return()
	report, err := operation()
	if err == nil {
		a.CopyChange(change)
		a.Acknowledge(slices.Concat(returned, report), false)
	}
	return err
}

func setWait(a *game.Actor, form url.Values) (string, error) {
	wait := form.Get("wait") == "on"
	return "/orders#wait", onDesk(a, form, record.WebChange{Wait: &wait}, func() (game.Report, error) { return a.SetWait(wait) })
}

func voteDraw(a *game.Actor, form url.Values) (string, error) {
	if form.Get("vote") != "draw" {
		return "/orders#draw", onDesk(a, form, record.WebChange{Draw: &[]movemaker.SeatName{}}, a.WithdrawDraw)
	}
	draw := slice.Filter(a.Game.Record.SurvivorNames(), func(name movemaker.SeatName) bool { return slices.Contains(form["seat"], string(name)) })
	return "/orders#draw", onDesk(a, form, record.WebChange{Draw: &draw}, func() (game.Report, error) { return a.VoteDraw(draw) })
}

func boxOf(form url.Values) box.Box {
	b := box.Box{Text: plainText(form.Get("text")), WithOrders: form.Has("knowingly"), ToEarlierPlayer: form.Has("earlier")}
	if b.To.AllBut = form.Get("to") == "*"; !b.To.AllBut {
		b.To.Names = []movemaker.SeatName{movemaker.SeatName(form.Get("to"))}
	}
	return b
}

func sendPress(a *game.Actor, form url.Values) (string, error) {
	returned, b := a.Return(), boxOf(form)
	writer, asked := press.Writer{Actor: a, Occasion: rand.Text()}, press.Options{To: b.To}
	if err := box.Check(a, b); err != nil {
		return "", err
	}
	report, err := writer.Send(asked, a.Game.Games.Service.Keys.Redact(b.Text))
	if err == nil {
		a.MailPressSent(press.ReceiptKey(a.Game, asked), slices.Concat(returned, report))
	}
	return "/orders?sent#press", err
}

// plainText gives a text as a mail would: valid UTF-8, with line feeds and tabs for its only controls.
func plainText(typed string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, typed))
}
