package game

import (
	"slices"
	"time"

	"pbem.example/judge/internal/movemaker"
	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/secret"
	"pbem.example/judge/internal/txn"
	"pbem.example/judge/internal/wording"
	"pbem.example/judge/store"
)

// Why LEARN, or a command in a course, is refused.
const (
	NoCourse    wording.Reason = "course.none"
	NotInCourse wording.Reason = "course.lacks"
)

// lessonKeptFor is how long a course waits for an answer before it ends, without a mail.
const lessonKeptFor = 90 * 24 * time.Hour

// Learn starts the course, and mails its first lesson. Someone who is taking it
// already gets their present lesson again.
func (gs *Games) Learn(who Applicant) (a *Actor, resumed bool, err error) {
	teacher, ok := gs.Service.Shelf.Teacher()
	if !ok {
		return nil, false, wording.Refuse(NoCourse, struct{}{})
	}
	for _, name := range gs.Of(who.Address) {
		if !gs.Peek(name).Record.Settings.Course {
			continue
		}
		if g := gs.Open(name); g.Record.Stage == record.Running {
			g.sendLesson()
			return g.As(g.MemberOf(who.Address)), true, nil
		}
	}
	if err := gs.MayCreate(who.Address); err != nil {
		return nil, false, err
	}
	g := gs.keep(gs.New(gs.numberedName("learn"), teacher, teacher.Variants()[0]))
	r, m := g.Record, g.admit(g.addMember(who.Address), who)
	r.Settings.Private, r.Settings.Practice, r.Settings.Course, r.Settings.Suggest = true, true, true, true
	r.Settings.Move.Next = record.Duration(lessonKeptFor)
	m.Playing, m.Seat, r.Seats[0].Player = true, r.Seats[0].Name, m.ID
	for _, seat := range r.Seats[1:] {
		seat.Dummy = true
	}
	g.openFirstPhase()
	g.sendLesson()
	return g.As(m), false, nil
}

// LessonSolved reports whether the game is a course whose next lesson is on its way.
func (g *Game) LessonSolved() bool {
	desk := g.Record.Seats[0].Desk
	return g.Record.Settings.Course && g.Record.Stage == record.Running && desk.Complete && !desk.Asked
}

// courseEvent is all that the clock does in a course: it goes on from a solved
// lesson, and ends a course that was left alone.
func (g *Game) courseEvent() (time.Time, func()) {
	if t := g.Record.Timing; g.LessonSolved() && !t.Ready.IsZero() {
		return t.Ready, func() { g.play(time.Time{}, nil) }
	}
	return g.Record.Timing.Deadline, func() { g.close(record.Outcome{Ending: record.Terminated}) }
}

// sendLesson mails the open lesson, below what is said of the one before.
func (g *Game) sendLesson(before ...string) {
	lesson := txn.Must(g.Maker().(movemaker.Teacher).Lesson(g.Record.State))
	title := g.text(wording.Of("course.topic", struct{ Phase, Title string }{g.Record.Phase.Name, lesson.Title}))
	for _, m := range g.Record.Present() {
		q := g.Draft(m, lesson.Title, slices.Concat(before, []string{title, lesson.Text})...)
		if q.Subject, q.HTML = g.Subject(title), !m.TextOnly; q.HTML {
			q.Picture = g.PictureNow()
		}
		g.Mail(store.Answers, m, secret.Key{}, q)
	}
}

// passLesson follows a played lesson with the next, or with the practice game. That
// counts against no limit: the course has.
func (g *Game) passLesson(report movemaker.Report) {
	if !g.Record.Standing.Over {
		g.openPhase(time.Time{})
		g.sendLesson(report.Story...)
		return
	}
	g.close(*g.decided())
	name, seat := g.Maker().(movemaker.Teacher).Sequel()
	maker, variant, _ := g.service.Shelf.Variant(name)
	sequel, learner := g.Games.New("", maker, variant), g.Record.Member(g.Record.Seats[0].Player)
	m := sequel.makePractice(seat, Applicant{Address: learner.Addresses[0], Name: learner.Name})
	m.Addresses, m.Unproven, m.TextOnly, m.Zone = slices.Clone(learner.Addresses), learner.Unproven, learner.TextOnly, learner.Zone
	sequel.Start(report.Story...)
}

// attempt is [Game.Confirmation] in a course.
func (g *Game) attempt(seat *record.Seat, notes []string) (topic, text string) {
	sheet, name := g.Sheet(seat), wording.Name("course.again")
	if sheet.Complete {
		name = "course.solved"
	}
	if !seat.Desk.Asked {
		notes = slices.Concat(notes, sheet.Attention)
	}
	return g.Word(name, wording.Facts{}), g.text(wording.Of("course.attempt", struct {
		Attention, Orders []string
		Asked, Solved     bool
	}{notes, sheet.Orders, seat.Desk.Asked, sheet.Complete}))
}

func (a *Actor) leaveCourse() Report {
	if a.Game.Record.Stage == record.Running {
		a.Game.close(record.Outcome{Ending: record.Terminated})
	}
	return a.report("course.left", wording.Facts{})
}
