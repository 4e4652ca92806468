package command

import (
	"regexp"
	"strconv"
	"strings"
	"time"
)

// A writtenDate holds the parts of a date that its writer gave.
type writtenDate struct {
	distance *length // from now; set alone

	year, day  int
	month      time.Month
	swappable  bool // day and month could be each other
	weekday    time.Weekday
	hasWeekday bool
	next       bool // "next Friday"
	named      bool // "today", "tomorrow"
	daysAhead  int
	sameDay    bool // as the start of its span

	timed      bool
	clock      time.Duration
	midnight   bool // which may open its day or close it
	eitherHalf bool // "at 6"

	zone string
}

var (
	isoDate     = regexp.MustCompile(`^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:t|\b)`)
	compactDate = regexp.MustCompile(`^(\d{4})(\d\d)(\d\d)(?:t|\b)`)
	namedMonth  = regexp.MustCompile(`^(\d\d?)[-/]([a-z]{3,9})(?:[-/](\d{4}|\d\d))?\b`)
	numericDate = regexp.MustCompile(`^(\d\d?)([-/.])(\d\d?)[-/.](\d{4}|\d\d)\b`)
	clockTime   = regexp.MustCompile(`^(\d\d?)(?::(\d\d)(?::(\d\d)(?:[.,]\d+)?)?|h(\d\d)?\b)`)
	halfDayTime = regexp.MustCompile(`^(\d\d?)(?:[.:]?(\d\d))?(?::(\d\d))? ?([ap])(?:\.? ?m)?\b`)
	oClock      = regexp.MustCompile(`^(?:(\d\d?) ?o['’ ]?clock\b|(?:at |@ ?)(\d\d?)(?:$|[ ,]))`)
	numberPair  = regexp.MustCompile(`^(\d\d?)([/.])(\d\d?)\b(\.?)`)
	offsetPart  = regexp.MustCompile(`^(?:(?:utc|gmt) ?)?[-+]\d\d?(?::?\d\d)?\b`)
	numberPart  = regexp.MustCompile(`^(\d{1,6})(st|nd|rd|th)?`)
	zonePart    = regexp.MustCompile(`^[a-z_]+(?:/[-+\w]+)+`)
	wordPart    = regexp.MustCompile(`^[a-z]+`)
	remark      = regexp.MustCompile(`([-+]\d{4}) \([a-z ]+\)$`) // RFC 5322 §3.3 allows "+0100 (CET)"
	twelveSharp = regexp.MustCompile(`\b12(?::00)? ?(noon|midday|midnight)\b`)
	distant     = regexp.MustCompile(`^(?:(?:now ?)?\+|in )(.*)$|^(.*) from now$|^(.*) ago$`)
)

// plainly lowers a text and gives it single spaces and ASCII dashes.
func plainly(text string) string {
	text = strings.NewReplacer("–", "-", "—", "-", "−", "-", "‑", "-", "\ufeff", "", "\u200e", "").Replace(text)
	return strings.Trim(strings.Join(strings.Fields(strings.ToLower(text)), " "), `"“”`)
}

func atoi(digits string) int {
	n, _ := strconv.Atoi(digits) // The patterns pass only a few digits; none is 0.
	return n
}

// A dateReader gathers the parts of a date, which may come in any order.
type dateReader struct {
	writtenDate
	fault     *DateError
	half      string   // "am" or "pm"
	loose     []string // "1800" or "10.12", whose meaning depends on the rest
	unplaced  []string // words that may name a zone
	dashIsGap bool     // "Jan-5"
	afterDash bool     // "Jan 5-12" is a span, and has no year
}

func readDate(text string) (writtenDate, *DateError) {
	if len(text) > maxDateLength {
		return writtenDate{}, refuse(Unreadable)
	}
	text = strings.TrimRight(plainly(text), ".!")
	if text == "now" {
		return writtenDate{distance: &length{}}, nil
	}
	if m := distant.FindStringSubmatch(text); m != nil {
		return readDistance(strings.TrimSpace(m[1]+m[2]+m[3]), m[3] != "")
	}
	text = twelveSharp.ReplaceAllString(remark.ReplaceAllString(text, "$1"), "$1")
	var r dateReader
	for r.fault == nil {
		if text = strings.TrimLeft(text, " ,.;()[]"); text == "" {
			r.finish()
			break
		}
		text = text[r.part(text):]
	}
	return r.writtenDate, r.fault
}

func readDistance(text string, back bool) (writtenDate, *DateError) {
	if plainNumber.MatchString(text) && !back {
		return writtenDate{}, refuse(Ambiguous, "+"+text+"h", "+"+text+"d")
	}
	span, fault := readLength(text)
	if back {
		span = length{-span.days, -span.rest}
	}
	return writtenDate{distance: &span}, fault
}

func (r *dateReader) fail(fault DateFault) {
	if r.fault == nil {
		r.fault = refuse(fault)
	}
}

// part reads the first part of the text, and returns its length.
func (r *dateReader) part(text string) int {
	var m []string
	is := func(pattern *regexp.Regexp) bool {
		m = pattern.FindStringSubmatch(text)
		return m != nil
	}
	afterWord := r.dashIsGap
	afterDash := r.afterDash
	r.dashIsGap, r.afterDash = false, text[0] == '-'
	switch {
	case is(isoDate), is(compactDate):
		r.setYear(m[1])
		r.setMonth(atoi(m[2]))
		r.setDay(atoi(m[3]))
	case is(namedMonth):
		r.setDay(atoi(m[1]))
		r.word(m[2])
		r.setYear(m[3])
	case is(numericDate):
		r.setNumeric(atoi(m[1]), atoi(m[3]), m[2] == ".")
		r.setYear(m[4])
	case is(halfDayTime):
		r.setTime(atoi(m[1]), atoi(m[2]), atoi(m[3]))
		r.half = m[4] + "m"
	case is(clockTime):
		r.setTime(atoi(m[1]), atoi(m[2]+m[4]), atoi(m[3]))
	case is(oClock) && !halfDayTime.MatchString(strings.TrimLeft(text, "at@ ")):
		hour := atoi(m[1] + m[2])
		r.setTime(hour, 0, 0)
		r.eitherHalf = hour > 0 && hour < 12
	case is(numberPair):
		r.pair(m)
	case text[0] == '@', text[0] == '-' && (afterWord && !r.timed || strings.HasPrefix(text, "- ")):
		r.dashIsGap = afterWord
		return 1
	case text[0] == '-' && !r.timed && len(r.loose) == 0: // "5-12" is a span, not an offset.
		r.fail(Unreadable)
		return 0
	case is(offsetPart), is(zonePart):
		r.unplaced = append(r.unplaced, m[0])
	case is(numberPart):
		r.number(m[1], m[2] == "" && !afterDash)
		r.dashIsGap = r.month != 0 && len(m[1]) <= 2
	case is(wordPart):
		r.word(m[0])
		r.dashIsGap = monthNamed(m[0]) != 0
	default:
		r.fail(Unreadable)
		return 0
	}
	return len(m[0])
}

func (r *dateReader) pair(m []string) {
	if m[2] == "." && m[4] == "" && len(m[3]) == 2 {
		r.loose = append(r.loose, m[0])
		return
	}
	r.setNumeric(atoi(m[1]), atoi(m[3]), m[2] == ".")
}

func (r *dateReader) number(digits string, mayBeYear bool) {
	switch {
	case len(digits) > 2:
		r.loose = append(r.loose, digits)
	case mayBeYear && len(digits) == 2 && r.day != 0 && r.month != 0:
		r.setYear(digits)
	default:
		r.setDay(atoi(digits))
	}
}

func (r *dateReader) word(word string) {
	switch word {
	case "at", "on", "the", "of", "by", "this", "in", "time", "hrs", "hours", "coming":
	case "next":
		r.next = true
	case "today":
		r.setNamed(0)
	case "tonight":
		r.setNamed(0)
		r.half = "pm"
	case "tomorrow", "tmrw":
		r.setNamed(1)
	case "yesterday":
		r.setNamed(-1)
	case "noon", "midday":
		r.setTime(12, 0, 0)
	case "midnight":
		r.setTime(24, 0, 0)
		r.midnight = true
	case "am", "morning":
		r.half = "am"
	case "pm", "afternoon", "evening", "night":
		r.half = "pm"
	default:
		r.name(word)
	}
}

func monthNamed(word string) time.Month {
	for month := time.January; month <= time.December && len(word) >= 3; month++ {
		if strings.HasPrefix(strings.ToLower(month.String()), word) {
			return month
		}
	}
	return 0
}

func (r *dateReader) name(word string) {
	if month := monthNamed(word); month != 0 {
		r.setMonth(int(month))
		return
	}
	for day := time.Sunday; day <= time.Saturday && len(word) >= 3; day++ {
		if strings.HasPrefix(strings.ToLower(day.String()), word) || word == "weds" && day == time.Wednesday {
			r.once(r.hasWeekday, true)
			r.weekday, r.hasWeekday = day, true
			return
		}
	}
	r.unplaced = append(r.unplaced, word)
}

// once refuses a part that is given twice, or is out of its range.
func (r *dateReader) once(given, inRange bool) {
	if given {
		r.fail(Unreadable)
	}
	if !inRange {
		r.fail(Impossible)
	}
}

func (r *dateReader) setNamed(daysAhead int) {
	r.once(r.named, true)
	r.named, r.daysAhead = true, daysAhead
}

func (r *dateReader) setYear(digits string) {
	if digits == "" {
		return
	}
	year := atoi(digits)
	if len(digits) == 2 { // from 1970 to 2069
		year = 1970 + (year+30)%100
	}
	r.once(r.year != 0, plausibleYear(year))
	r.year = year
}

func plausibleYear(year int) bool { return year >= 1970 && year < 2200 }

func (r *dateReader) setMonth(month int) {
	r.once(r.month != 0, month >= 1 && month <= 12)
	r.month = time.Month(month)
}

func (r *dateReader) setDay(day int) {
	r.once(r.day != 0, day >= 1 && day <= 31)
	r.day = day
}

func (r *dateReader) setNumeric(day, month int, dayFirst bool) {
	if month > 12 {
		day, month = month, day
	}
	r.swappable = !dayFirst && day <= 12 && day != month
	r.setDay(day)
	r.setMonth(month)
}

func (r *dateReader) setTime(hour, minute, second int) {
	clock := time.Duration(hour)*time.Hour + time.Duration(minute)*time.Minute + time.Duration(second)*time.Second
	r.once(r.timed, minute < 60 && second < 60 && clock <= dayLength)
	r.timed, r.clock = true, clock
}

// place decides whether a loose number is a year, a date or a time.
func (r *dateReader) place(number string) {
	first, second, dotted := strings.Cut(number, ".")
	n := atoi(first)
	switch {
	case dotted && (r.day != 0 || r.named || atoi(second) == 0 || atoi(second) > 12 || r.hasWeekday && !r.timed && n < 24):
		r.setTime(n, atoi(second), 0)
	case dotted:
		r.setNumeric(n, atoi(second), true)
	case len(number) == 4 && r.year == 0 && r.month != 0 && plausibleYear(n):
		r.setYear(number)
	case len(number) == 4 && (r.day != 0 || r.named || r.hasWeekday || !plausibleYear(n)):
		r.setTime(n/100, n%100, 0)
	case len(number) == 6 && r.year != 0:
		r.setTime(n/10000, n/100%100, n%100)
	default:
		r.fail(Unreadable)
	}
}

func (r *dateReader) finish() {
	for _, number := range r.loose {
		r.place(number)
	}
	if r.named && r.day != 0 && r.month == 0 && r.half != "" && !r.timed { // "tonight 9"
		r.setTime(r.day, 0, 0)
		r.day = 0
	}
	r.applyHalf()
	r.zone = strings.Join(r.unplaced, " ")
	switch {
	case r.day == 0 && (r.month != 0 || !r.hasWeekday && !r.named && !r.timed),
		r.named && r.day != 0,
		r.next && !r.hasWeekday,
		r.zone != "" && !mayBeZone(r.zone, r.timed):
		r.fail(Unreadable)
	}
}

func (r *dateReader) applyHalf() {
	const half = dayLength / 2
	switch {
	case r.half == "" || !r.timed:
		return
	case r.midnight:
		r.midnight = false // "Friday night at midnight" closes the day.
	case r.half == "am" && r.clock >= half+time.Hour, r.half == "pm" && r.clock < time.Hour:
		r.fail(Impossible)
	case r.half == "am" && r.clock >= half:
		r.clock -= half
	case r.half == "pm" && r.clock < half:
		r.clock += half
	}
	r.eitherHalf = false
}

// mayBeZone tells a misspelt zone from words that make no date at all.
func mayBeZone(words string, timed bool) bool {
	if _, fault := zonesMeant(words); fault == nil {
		return true
	}
	return strings.ContainsAny(words, "/+-") || timed && len(words) <= 5
}
