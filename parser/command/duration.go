package command

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// maxLength keeps every sum of lengths far from overflow.
const maxLength = 3660 * dayLength

var (
	plainNumber = regexp.MustCompile(`^(?:\d+(?:\.\d*|,\d\d?)?|\.\d+)$`)
	hoursColon  = regexp.MustCompile(`^(\d{1,4}):([0-5]\d)$`)
	lengthPart  = regexp.MustCompile(`^(\d+(?:\.\d*|,\d\d?)?|\.\d+|(?:half an?|an?|one|two|three|four|five|six|seven|eight|nine|ten) ) ?([a-z]+)(?:,? and |,? ?)`)
)

// A length keeps whole days apart, since a day on the calendar may have 23 or
// 25 hours.
type length struct {
	days int
	rest time.Duration
}

func (l length) from(at time.Time) time.Time {
	if l.days != 0 { // AddDate would lose which pass of a repeated hour it is.
		at = at.AddDate(0, 0, l.days)
	}
	return at.Add(l.rest)
}

// ParseDuration reads a length of time: "90m", "3D", "1W", "1d12h", "2 days",
// "1:30" (hours and minutes), or a plain number such as "71" or "0.5" in the
// unit bare. It refuses a negative length, and one over ten years. The error
// is a [*DateError].
func ParseDuration(text string, bare time.Duration) (time.Duration, error) {
	if len(text) > maxDateLength {
		return 0, refuse(Unreadable).about(text)
	}
	plain := strings.TrimPrefix(plainly(text), "+")
	if plainNumber.MatchString(plain) {
		total, fault := times(amount(plain), bare)
		return total, fault.about(text)
	}
	span, fault := readLength(strings.TrimSuffix(plain, "."))
	return time.Duration(span.days)*dayLength + span.rest, fault.about(text)
}

func readLength(text string) (length, *DateError) {
	if m := hoursColon.FindStringSubmatch(text); m != nil {
		text = m[1] + "h" + m[2] + "m"
	}
	var sum length
	for first := true; first || text != ""; first = false {
		m := lengthPart.FindStringSubmatch(text)
		if m == nil || unitNamed(m[2]) == 0 {
			return length{}, refuse(Unreadable)
		}
		unit := unitNamed(m[2])
		part, fault := times(amount(m[1]), unit)
		if unit >= dayLength {
			sum.days += int(part / dayLength)
			part %= dayLength
		}
		if sum.rest += part; fault != nil || time.Duration(sum.days)*dayLength+sum.rest > maxLength {
			return length{}, refuse(Impossible)
		}
		if text = text[len(m[0]):]; unit == time.Hour && len(text) == 2 && plainNumber.MatchString(text) {
			text += "m" // "1h30"
		}
	}
	return sum, nil
}

func times(n float64, unit time.Duration) (time.Duration, *DateError) {
	total := math.Round(n * float64(unit))
	if total > float64(maxLength) {
		return 0, refuse(Impossible)
	}
	return time.Duration(total), nil
}

func amount(word string) float64 {
	word = strings.TrimSpace(word)
	for i, name := range []string{"one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"} {
		if word == name {
			return float64(i + 1)
		}
	}
	switch word {
	case "a", "an":
		return 1
	case "half a", "half an":
		return 0.5
	}
	n, _ := strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 64) // The patterns pass only numbers.
	return n
}

func unitNamed(word string) time.Duration {
	switch word {
	case "s", "sec", "secs", "second", "seconds":
		return time.Second
	case "m", "min", "mins", "minute", "minutes":
		return time.Minute
	case "h", "hr", "hrs", "hour", "hours":
		return time.Hour
	case "d", "day", "days":
		return dayLength
	case "w", "wk", "wks", "week", "weeks":
		return 7 * dayLength
	}
	return 0
}
