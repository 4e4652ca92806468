package play

import (
	"net/http"
	"strings"
	"time"

	"pbem.example/judge/internal/game"
	"pbem.example/judge/internal/person"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/wording"
)

type signInView struct {
	// Game is where the link will lead, if anywhere.
	Game string
	// Mistyped is what was given for an address and is none.
	Mistyped string
	// Problem is "address", "link", "signed out" or empty.
	Problem string
}

func (v *visit) wantedGame() string {
	if name := strings.ToLower(v.r.Form.Get("game")); game.ValidName(name) {
		return name
	}
	return ""
}

func signInForm(v *visit) error {
	return show(v, http.StatusOK, "play.signin", signInView{Game: v.wantedGame()})
}

// askToSignIn answers a reader without a session, the same for any game.
func (v *visit) askToSignIn() error {
	name := v.gameName()
	switch {
	case !game.ValidName(name):
		return v.redirect("signin")
	case v.r.Method == http.MethodPost || v.wantsJSON():
		return show(v, http.StatusForbidden, "play.signin", signInView{Game: name, Problem: "signed out"})
	}
	return v.redirect("signin?game=" + name)
}

func mailLink(v *visit) error {
	typed := v.r.PostForm.Get("address")
	address, ok := v.site.options.Service.TypedAddress(typed)
	if !ok {
		return show(v, http.StatusBadRequest, "play.signin", signInView{v.wantedGame(), wording.Excerpt(typed, game.MaxAddressLength), "address"})
	}
	if err := v.change(func(gs *game.Games) { person.MailLink(gs, address, v.wantedGame()) }); err != nil {
		return err
	}
	return show(v, http.StatusOK, "play.sent", struct{ Life string }{v.site.options.Service.Words.Span(person.LinkLife)})
}

// signInButton spends nothing, because scanners fetch the links in mail.
func signInButton(v *visit) error {
	var link *record.Pass
	if err := v.view(func(gs *game.Games) { link = person.Link(gs, v.r.PathValue("token")) }); err != nil {
		return err
	}
	if link == nil {
		return v.refuseLink()
	}
	return show(v, http.StatusOK, "play.button", struct{ Address record.Address }{link.Address})
}

func (v *visit) refuseLink() error {
	return show(v, http.StatusForbidden, "play.signin", signInView{Problem: "link"})
}

func signIn(v *visit) error {
	var link *record.Pass
	var session string
	err := v.change(func(gs *game.Games) {
		if link, session = person.SignIn(gs, v.r.PathValue("token")); link != nil {
			person.SignOut(gs, v.session)
		}
	})
	switch {
	case err != nil:
		return err
	case link == nil:
		return v.refuseLink()
	}
	if v.setCookie(session, person.SessionLife); link.Game != "" {
		return v.redirect("games/" + link.Game + "/orders")
	}
	return v.redirect("my")
}

func signOut(v *visit) error {
	if err := v.change(func(gs *game.Games) { person.SignOut(gs, v.session) }); err != nil {
		return err
	}
	v.setCookie("", -time.Second)
	return v.redirect("signin")
}

// setCookie is Lax, so that a link in a mail opens signed in.
func (v *visit) setCookie(session string, life time.Duration) {
	http.SetCookie(v.w, &http.Cookie{
		Name: cookieName, Value: session, Path: v.site.public.Path + "/", MaxAge: int(life / time.Second),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: v.site.public.Scheme == "https",
	})
}
