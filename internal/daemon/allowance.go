package daemon

import (
	"context"
	"fmt"
	"maps"
	"time"

	"golang.org/x/time/rate"
)

// A tally counts the mails sent in each hour, by its number since 1970.
type tally map[int64]int

// An allowance keeps sending within a provider's limits. Those count over any
// minute and any day, so it allows no burst above them.
type allowance struct {
	minute *rate.Limiter
	perDay int
	sent   tally
}

func newAllowance(perMinute, perDay int, sent tally) *allowance {
	a := &allowance{minute: rate.NewLimiter(rate.Inf, 1), perDay: perDay, sent: tally{}}
	maps.Copy(a.sent, sent)
	if perMinute > 0 {
		a.minute.SetLimit(rate.Limit(perMinute) / 60)
	}
	return a
}

func hourOf(t time.Time) int64 { return t.Unix() / 3600 }

// await returns when a mail may be sent, or fails if none may for now.
func (a *allowance) await(ctx context.Context, now time.Time) error {
	maps.DeleteFunc(a.sent, func(hour int64, _ int) bool { return hour < hourOf(now)-24 || hour > hourOf(now)+24 })
	today := 0
	for _, mails := range a.sent {
		today += mails
	}
	if a.perDay > 0 && today >= a.perDay {
		return fmt.Errorf("limits.send_per_day: all %d mails of the last day are used", a.perDay)
	}
	return a.minute.Wait(ctx)
}

// mustWait reports whether the next mail would be held back.
func (a *allowance) mustWait() bool { return a.minute.Limit() != rate.Inf && a.minute.Tokens() < 1 }

func (a *allowance) count(now time.Time) { a.sent[hourOf(now)]++ }
