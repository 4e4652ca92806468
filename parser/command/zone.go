package command

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // A judge may run where the system has no zone files.
)

var (
	zoneOffset = regexp.MustCompile(`^(?:(?:utc|gmt) ?)?([-+]) ?(\d\d?)(?::?([0-5]\d))?$`)
	zoneName   = regexp.MustCompile(`^[a-z][-+/\w]*$`)
	letters    = regexp.MustCompile(`[a-z]+`)
)

// ParseZone reads a time zone: an IANA name in any letter case, or its city
// alone ("europe/paris", "New York"); UTC; or an offset ("+0530", "UTC-8"). An
// abbreviation such as EST stands for its region's clocks all year round. The
// result's String reads back as the same zone. The error is a [*DateError].
func ParseZone(text string) (*time.Location, error) {
	if len(text) > maxDateLength {
		return nil, refuse(UnknownZone).about(text)
	}
	name := strings.TrimSuffix(strings.TrimSuffix(plainly(text), "."), " time")
	regions, _ := abbreviation(name)
	if len(regions) > 1 {
		return nil, refuse(Ambiguous, regions...).about(text)
	}
	if len(regions) == 1 {
		name = strings.ToLower(regions[0])
	}
	zone, fault := findZone(name)
	return zone, fault.about(text)
}

// zonesMeant lists what a zone after a date may stand for. People write EST in
// July both for UTC-5 and for New York's clocks, so such a name gives both.
func zonesMeant(name string) ([]*time.Location, *DateError) {
	names, offset := abbreviation(name)
	if offset != "" {
		names = append([]string{offset}, names...)
	}
	if names == nil {
		names = []string{name}
	}
	var zones []*time.Location
	for _, name := range names {
		zone, fault := findZone(strings.ToLower(name))
		if fault != nil {
			return nil, fault
		}
		zones = append(zones, zone)
	}
	return zones, nil
}

// abbreviation returns the regions that use a name, and the offset that it
// strictly means where their clocks change.
func abbreviation(name string) (regions []string, offset string) {
	name = cmp.Or(map[string]string{
		"eastern standard": "est", "eastern daylight": "edt", "central standard": "ct", "central daylight": "cdt",
		"mountain standard": "mst", "mountain daylight": "mdt", "pacific standard": "pst", "pacific daylight": "pdt",
		"central european": "cet", "central european summer": "cest", "british summer": "bst",
	}[name], name)
	for _, known := range []struct{ region, winter, winterOffset, summer, summerOffset, others string }{
		{"America/New_York", "est", "-5", "edt", "-4", "et eastern"},
		{"America/Chicago", "cst", "", "cdt", "-5", "ct central"},
		{"America/Denver", "mst", "-7", "mdt", "-6", "mt mountain"},
		{"America/Los_Angeles", "pst", "-8", "pdt", "-7", "pt pacific"},
		{"America/Anchorage", "akst", "-9", "akdt", "-8", ""},
		{"America/Halifax", "ast", "", "adt", "-3", ""},
		{"America/St_Johns", "nst", "-0330", "ndt", "-0230", ""},
		{"Europe/London", "", "", "bst", "+1", "uk"},
		{"Europe/Lisbon", "wet", "+0", "west", "+1", ""},
		{"Europe/Paris", "cet", "+1", "cest", "+2", ""},
		{"Europe/Berlin", "mez", "+1", "mesz", "+2", ""},
		{"Europe/Athens", "eet", "+2", "eest", "+3", ""},
		{"Australia/Sydney", "aest", "+10", "aedt", "+11", ""},
		{"Australia/Adelaide", "acst", "+0930", "acdt", "+1030", ""},
		{"Pacific/Auckland", "nzst", "+12", "nzdt", "+13", ""},
		{region: "Africa/Johannesburg", others: "sast"},
		{region: "America/Sao_Paulo", others: "brt"},
		{region: "Asia/Kolkata", others: "ist"},
		{region: "Asia/Jerusalem", others: "ist idt"},
		{region: "Europe/Dublin", others: "ist"},
		{region: "Asia/Shanghai", others: "cst"},
		{region: "Asia/Riyadh", others: "ast"},
		{region: "Asia/Hong_Kong", others: "hkt"},
		{region: "Asia/Singapore", others: "sgt"},
		{region: "Asia/Seoul", others: "kst"},
		{region: "Asia/Tokyo", others: "jst"},
		{region: "Australia/Perth", others: "awst"},
		{region: "Europe/Moscow", others: "msk"},
		{region: "Pacific/Honolulu", others: "hst"},
	} {
		switch {
		case name == "":
			return nil, ""
		case name == known.winter:
			offset = known.winterOffset
		case name == known.summer:
			offset = known.summerOffset
		case !slices.Contains(strings.Fields(known.others), name):
			continue
		}
		regions = append(regions, known.region)
	}
	return regions, offset
}

func findZone(name string) (*time.Location, *DateError) {
	if slices.Contains([]string{"utc", "gmt", "ut", "z", "zulu"}, name) {
		return time.UTC, nil
	}
	if m := zoneOffset.FindStringSubmatch(name); m != nil {
		return offsetZone(m[1], atoi(m[2]), atoi(m[3]))
	}
	// "Local" would be wherever the judge's machine happens to stand.
	if name = strings.ReplaceAll(name, " ", "_"); !zoneName.MatchString(name) || name == "local" {
		return nil, refuse(UnknownZone)
	}
	name = letters.ReplaceAllStringFunc(name, capitalise)
	for _, area := range []string{"", "Europe/", "America/", "Asia/", "Australia/", "Africa/", "Pacific/", "Atlantic/"} {
		if zone, err := time.LoadLocation(area + name); err == nil {
			return zone, nil
		}
	}
	return nil, refuse(UnknownZone)
}

func offsetZone(sign string, hours, minutes int) (*time.Location, *DateError) {
	seconds := hours*3600 + minutes*60
	switch {
	case seconds == 0:
		return time.UTC, nil
	case seconds > 14*3600:
		return nil, refuse(UnknownZone)
	case sign == "-":
		seconds = -seconds
	}
	return time.FixedZone(fmt.Sprintf("UTC%s%02d:%02d", sign, hours, minutes), seconds), nil
}

// capitalise spells a word of an IANA name. The standard library can load a
// zone but not list them, so the irregular words are kept here.
func capitalise(word string) string {
	const irregular = "au es of BajaNorte BajaSur ComodRivadavia DeNoronha DumontDUrville EasterIsland McMurdo " +
		"ACT CDT CHAT CST EDT EST GB GMT IN LHI MDT MET MST NSW NZ PDT PRC PST ROC ROK SU UCT US UTC"
	for spelling := range strings.FieldsSeq(irregular) {
		if strings.EqualFold(spelling, word) {
			return spelling
		}
	}
	return strings.ToUpper(word[:1]) + word[1:]
}
