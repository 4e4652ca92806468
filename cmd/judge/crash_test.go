package main

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"pbem.example/judge/internal/daemon"
	"pbem.example/judge/internal/demo"
	"pbem.example/judge/internal/mailtest"
	"pbem.example/judge/internal/postoffice"
)

var kills = flag.Int("kills", 20, "how often the crash test kills the daemon")

// A stream is a game with a deadline every second, whose players keep sending
// orders while its master keeps creating games. A creation is answered
// differently the second time, so it shows a mail that took effect twice.
type stream struct {
	*demo.Table
	sent    map[*postoffice.Person]*[]string
	ended   atomic.Bool
	writers errgroup.Group
}

func (in *installation) stream(game string) *stream {
	ctx := in.Context()
	s := &stream{Table: in.gather(game), sent: map[*postoffice.Person]*[]string{}}
	s.direct(in, "SET MOVE NEXT 1s DELAY 1h\nSET DEADLINE +1s")
	s.write(ctx, s.Master, func(n int) (string, error) {
		return s.Master.Write(ctx, "Another", fmt.Sprintf("CREATE %sx%d", game, n))
	})
	for _, p := range s.Players {
		s.write(ctx, p.Person, func(int) (string, error) {
			if err := p.Person.Fetch(ctx); err != nil {
				return "", err
			}
			return p.Person.Reply(ctx, newestReport(p.Person, p.Report), "ALL HOLD")
		})
	}
	in.Cleanup(func() { s.ended.Store(true); _ = s.writers.Wait() })
	return s
}

func newestReport(p *postoffice.Person, otherwise postoffice.Letter) postoffice.Letter {
	for _, letter := range p.Letters {
		if strings.HasSuffix(letter.Subject, " Results") && !strings.HasPrefix(letter.Subject, "Re:") {
			otherwise = letter
		}
	}
	return otherwise
}

// direct gives the master's commands, signed on with the game's password.
func (s *stream) direct(tb testing.TB, commands string) {
	id, err := s.Master.Write(tb.Context(), "Commands", fmt.Sprintf("SIGNON M%s %s\n%s", s.Game, demo.MasterPassword, commands))
	mailtest.Must(tb, err)
	_, err = s.Master.Answer(mailtest.Context(tb), id)
	mailtest.Must(tb, err)
}

// write keeps a few mails unanswered at most, so that on a slow machine the
// backlog does not grow without end.
func (s *stream) write(ctx context.Context, p *postoffice.Person, send func(n int) (id string, err error)) {
	const ahead = 4
	ids := new([]string)
	s.sent[p] = ids
	s.writers.Go(func() error {
		for !s.ended.Load() {
			id, err := send(len(*ids))
			if err != nil {
				return err
			}
			if *ids = append(*ids, id); len(*ids) > ahead {
				waiting, cancel := context.WithTimeout(ctx, mailtest.Patience)
				_, err := p.Answer(waiting, (*ids)[len(*ids)-1-ahead])
				if cancel(); err != nil {
					return fmt.Errorf("a mail of %s has no answer: %w", p.Address, err)
				}
			}
			time.Sleep(time.Duration(rand.N(200)) * time.Millisecond)
		}
		return nil
	})
}

// A tally is what came of a stream.
type tally struct{ mails, resent, games, turns int }

// end stops a stream, and checks everyone's mail once the daemon has caught up.
func (s *stream) end(in *installation) (sum tally) {
	s.ended.Store(true)
	mailtest.Must(in, s.writers.Wait())
	s.direct(in, "PAUSE")
	in.awaitStatus("the outbox is empty", func(s daemon.Status) bool { return s.Outbox.Queued == 0 })
	turns := -1
	for p, sent := range s.sent {
		mailtest.Must(in, p.Fetch(context.Background()))
		letters := distinct(in, p.Letters)
		answers, results := map[string]int{}, map[string]bool{}
		for _, letter := range letters {
			for _, id := range letter.References {
				answers[id]++
			}
			if strings.HasSuffix(letter.Subject, " Results") && !strings.HasPrefix(letter.Subject, "Re:") {
				if results[letter.Subject] {
					in.Errorf("%s was sent %q from two adjudications", p.Address, letter.Subject)
				}
				results[letter.Subject] = true
			}
		}
		for _, id := range *sent {
			if answers[id] != 1 {
				in.Errorf("a mail of %s has %d answers", p.Address, answers[id])
			}
		}
		if turns >= 0 && len(results) != turns {
			in.Errorf("%s has %d results, and another %d", p.Address, len(results), turns)
		}
		turns = len(results)
		sum.mails += len(*sent)
		sum.resent += len(p.Letters) - len(letters)
	}
	sum.turns, sum.games = turns, 1+len(*s.sent[s.Master])
	return sum
}

// distinct drops the mails that were sent again, which must not have changed.
func distinct(tb testing.TB, letters []postoffice.Letter) (first []postoffice.Letter) {
	texts := map[string]string{}
	for _, letter := range letters {
		if text, again := texts[letter.ID]; !again {
			texts[letter.ID], first = letter.Text, append(first, letter)
		} else if text != letter.Text {
			tb.Errorf("one Message-ID, two texts:\n%s\n%s", text, letter.Text)
		}
	}
	return first
}

func (in *installation) verify(sum tally) {
	in.Helper()
	want := fmt.Sprintf("Replayed %d games and %d turn", sum.games, sum.turns)
	if got := in.run("verify"); !strings.HasPrefix(got, want) {
		in.Errorf("got %q, want %q", got, want)
	}
}

func TestCrashes(t *testing.T) {
	t.Parallel()
	in := installAtOffice(t)
	in.start()
	s := in.stream("vienna")
	for i := range *kills {
		// Most kills wait until mail flows; the others also hit the start.
		if i%4 != 0 {
			in.awaitHealth()
		}
		time.Sleep(rand.N(400 * time.Millisecond))
		in.kill()
		in.start()
	}
	in.awaitPhasePlayed()
	sum := s.end(in)
	in.verify(sum)
	in.kill()
	in.verify(sum)
	if strings.Contains(in.log.String(), "set aside") {
		t.Error("a mail was blamed for a kill")
	}
	t.Logf("%d kills: %+v", *kills, sum)
}

func (in *installation) awaitPhasePlayed() {
	in.awaitStatus("a phase is played", func(s daemon.Status) bool { return s.Games[0].Phase != "S1901M" })
}

func TestABackupUnderLoadRestores(t *testing.T) {
	t.Parallel()
	in := installAtOffice(t)
	in.start()
	s := in.stream("vienna")
	in.awaitPhasePlayed()
	in.run("backup", "copy.db")
	time.Sleep(300 * time.Millisecond)
	sum := s.end(in)
	in.stop(syscall.SIGTERM)

	mailtest.Must(t, os.Rename(filepath.Join(in.dir, "copy.db"), filepath.Join(in.dir, "judge.db")))
	if got := in.run("verify"); strings.Contains(got, " 0 turns") {
		t.Errorf("the backup lacks the played phase: %s", got)
	}
	in.start()
	in.awaitStatus("the mail since the backup has taken effect", func(s daemon.Status) bool { return s.Healthy && len(s.Games) == sum.games })
	in.run("verify")
}
