package outbox

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/store"
)

// strangersShare is the part of each sending limit that strangers may use: a fifth.
const strangersShare = 5

// An allowance keeps sending within a provider's limits. Those count over any
// minute and any day, so it allows no burst above them.
type allowance struct {
	minute, strangersMinute *rate.Limiter
	perDay                  int

	mu               sync.Mutex
	all, toStrangers record.HourlyCount // nil until loaded
}

func newAllowance(perMinute, perDay int) *allowance {
	limit := rate.Inf
	if perMinute > 0 {
		limit = rate.Limit(perMinute) / 60
	}
	return &allowance{minute: rate.NewLimiter(limit, 1), strangersMinute: rate.NewLimiter(limit/strangersShare, 1), perDay: perDay}
}

func (a *allowance) load(tx *store.Tx) error {
	all, err := record.SentNote.Read(tx)
	toStrangers, err2 := record.SentToStrangersNote.Read(tx)
	a.all, a.toStrangers = record.HourlyCount{}, record.HourlyCount{}
	maps.Copy(a.all, all)
	maps.Copy(a.toStrangers, toStrangers)
	return errors.Join(err, err2)
}

func (a *allowance) save(tx *store.Tx) error {
	if a.perDay == 0 {
		return nil
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	return errors.Join(record.SentNote.Write(tx, a.all), record.SentToStrangersNote.Write(tx, a.toStrangers))
}

func hourOf(t time.Time) int64 { return t.Unix() / 3600 }

// lastDay returns how many mails have left in the last day: all, and those to strangers.
func (a *allowance) lastDay(now time.Time) (all, toStrangers int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	sum := func(sent record.HourlyCount) (mails int) {
		maps.DeleteFunc(sent, func(hour int64, _ int) bool { return hour < hourOf(now)-24 || hour > hourOf(now)+24 })
		for _, n := range sent {
			mails += n
		}
		return mails
	}
	return sum(a.all), sum(a.toStrangers)
}

// await returns when a player's mail may be sent, or fails if none may for now.
func (a *allowance) await(ctx context.Context, now time.Time) error {
	if all, _ := a.lastDay(now); a.perDay > 0 && all >= a.perDay {
		return fmt.Errorf("limits.send_per_day: all %d mails of the last day are used", a.perDay)
	}
	return a.minute.Wait(ctx)
}

// mustWait reports whether a player's next mail would be held back.
func (a *allowance) mustWait() bool { return delay(a.minute) > 0 }

func delay(l *rate.Limiter) time.Duration {
	return time.Duration(max(1-l.Tokens(), 0) / float64(l.Limit()) * float64(time.Second))
}

// takeForStranger allows one mail to a stranger, or says how long to wait. It
// reserves nothing ahead, which would make a player wait.
func (a *allowance) takeForStranger(now time.Time) (wait time.Duration) {
	if all, toStrangers := a.lastDay(now); a.perDay > 0 && (all >= a.perDay || toStrangers >= a.perDay/strangersShare) {
		return time.Hour
	}
	if wait = delay(a.strangersMinute); wait > 0 {
		return wait
	}
	if !a.minute.Allow() {
		return max(delay(a.minute), time.Millisecond)
	}
	a.strangersMinute.Allow()
	return 0
}

func (a *allowance) count(now time.Time, lane store.Lane) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.all[hourOf(now)]++
	if lane == store.Strangers {
		a.toStrangers[hourOf(now)]++
	}
}
