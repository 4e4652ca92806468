package command

import (
	"regexp"
	"strings"
	"time"
)

var (
	spanWord = regexp.MustCompile(`\b(?:to|until|till|til|through|thru|and)\b| - |\.\.+`)
	spanLead = regexp.MustCompile(`^(?:from|between) `)
	spanTail = regexp.MustCompile(`,? \(?inclusive\)?$`)
)

// ParseSpan reads the days of an absence: "date", "date TO date", "Jan 5-12",
// "from Monday until Friday". Where no times are written it runs from 0:00 on
// the first day to 23:59 on the last. One date with a time lasts 24 hours, and
// "until date" starts now. The error is a
// [*DateError]; a span that ends before it starts is [Impossible].
func ParseSpan(text string, c DateContext) (from, to time.Time, err error) {
	first, last, fault := readSpan(text)
	if fault == nil {
		from, to, fault = resolveSpan(first, last, c)
	}
	if fault != nil {
		return time.Time{}, time.Time{}, fault.about(text)
	}
	return from, to, nil
}

// readSpan returns the two ends of a span; a single date has no last.
func readSpan(text string) (first writtenDate, last *writtenDate, fault *DateError) {
	if len(text) > maxDateLength {
		return first, nil, refuse(Unreadable)
	}
	text = spanTail.ReplaceAllString(spanLead.ReplaceAllString(plainly(text), ""), "")
	if at := spanWord.FindStringIndex(text); at != nil {
		return readEnds(text[:at[0]], text[at[1]:])
	}
	// A dash may also be part of a date or an offset, so a whole date wins.
	if first, fault = readDate(text); fault == nil {
		return first, nil, nil
	}
	for i, r := range text {
		if r != '-' || i == 0 {
			continue
		}
		if first, last, fault := readEnds(text[:i], text[i+1:]); fault == nil {
			return first, last, nil
		}
	}
	return first, nil, fault
}

func readEnds(left, right string) (writtenDate, *writtenDate, *DateError) {
	if strings.TrimSpace(left) == "" {
		left = "now"
	}
	first, fault := readDate(left)
	if fault != nil {
		return first, nil, fault
	}
	last, fault := readDate(right)
	first.borrow(&last)
	return first, &last, fault
}

// borrow shares what is written only once for both ends: "5 to 12 June 2027".
func (w *writtenDate) borrow(last *writtenDate) {
	switch {
	case w.zone == "":
		w.zone = last.zone
	case last.zone == "":
		last.zone = w.zone
	}
	if w.day == 0 || last.day == 0 {
		return
	}
	if w.month == 0 && last.month != 0 {
		w.month = last.month
		if w.day > last.day {
			w.month = (last.month+10)%12 + 1
		}
	}
	if w.year == 0 && last.year != 0 {
		w.year = last.year
		if w.month > last.month {
			w.year--
		}
	}
}

func resolveSpan(first writtenDate, last *writtenDate, c DateContext) (from, to time.Time, fault *DateError) {
	c.DefaultTime = 0
	from, fault = first.resolve(c, !first.timed)
	if fault != nil && fault.Fault == TooFar && last != nil {
		// The absence may have begun already.
		back := c
		back.Past = true
		if from, to, again := resolveEnd(first, *last, back); again == nil && to.After(c.Now) {
			return from, to, nil
		}
	}
	if fault != nil {
		return from, to, fault
	}
	if last == nil && first.timed {
		return from, from.Add(dayLength), nil
	}
	if last == nil {
		last = &writtenDate{named: true, sameDay: true, zone: first.zone}
	}
	return resolveEnd(first, *last, c)
}

// resolveEnd reads the last day as the next match from the first.
func resolveEnd(first, last writtenDate, c DateContext) (from, to time.Time, fault *DateError) {
	if from, fault = first.resolve(c, !first.timed); fault != nil {
		return from, to, fault
	}
	if last.distance == nil && !last.named || last.sameDay {
		c.Now = from
	}
	c.DefaultTime, c.Past = dayLength-time.Minute, false
	to, fault = last.resolve(c, false)
	if fault == nil && to.Before(from) || fault != nil && fault.Fault == TooFar && last.month == from.Month() {
		fault = refuse(Impossible)
	}
	return from, to, fault
}
