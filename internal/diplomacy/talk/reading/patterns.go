package reading

import (
	"regexp"
	"strings"
	"sync"

	"pbem.example/judge/internal/diplomacy/talk/deal"
)

// A pattern is one way to say a thing: a regular expression over the classes of a
// clause, each of which ends in a space. Its named groups are what its meaning reads.
type pattern struct {
	shape *regexp.Regexp
	means func(match) sense
	// strict patterns are never looked for amid other words.
	strict bool
}

// abbreviations shorten the patterns.
var abbreviations = strings.NewReplacer(
	"WHOSE", `(?:(?P<whose>me|you|power) (?:me |you )?)?`,
	// Of "I want you to" and "how about we", the last is who would act.
	"WHO", `(?:(?:me|you|we) (?:want )?)*?(?:(?P<who>me|you|we) (?:want )?)?`,
	"PLACES", `(?P<places>place (?:(?:comma |and )+(?:in )?place )*)`,
	"ENEMY", `(?P<enemy>power (?:and power )*)`,
	"FROM", `(?:(?:in |from |out )?(?P<from>place) )`,
	"GOES", `(?:(?:in |to |for )?(?:me |you )?(?:move|attack|take) )?(?:to |in |against |for )?(?P<to>place) `,
	"USING", `(?:(?:from|with) (?:me |you )?(?:in )?(?P<using>place) )?`,
	"US", `(?:(?:me|you|we|want|with|in|for|to|have|keep|hold|deal|is|give|grant|yes) )*`,
)

// The first pattern that fits a clause is taken.
var patterns = sync.OnceValue(func() (all []pattern) {
	add := func(strict bool, means func(match) sense, shapes ...string) {
		for _, shape := range shapes {
			all = append(all, pattern{regexp.MustCompile("^(?:" + abbreviations.Replace(shape) + ")$"), means, strict})
		}
	}
	const strict, anywhere = true, false

	add(strict, only(deal.Yes), `(?:me )?(?:yes )+(?:(?:to |for |with )?(?:me|you|we) |thanks |deal )?`, `deal `)
	add(strict, only(deal.No), `(?:sorry )?(?:me )?(?:no )+(?:you )?`, `(?:me )?not (?:want|yes) (?:deal )?`,
		`(?:no |(?:me )?not (?:want )?)(?:peace|ally|draw) (?:with )?(?:you )?(?:against power )?`)
	add(strict, only(deal.Cancel), `(?:we |me )?(?:peace|ally|deal) over `,
		`(?:me |we )?(?:want )?(?:end|over) (?:want |have )?(?:we |me |you |in )?(?:peace|ally|deal) (?:with you )?`)
	add(anywhere, only(deal.AskOffer), `offer (?:from me )?`, `(?:we |you )(?:want |have )?deal `)
	add(anywhere, only(deal.Draw), `US(?:(?:end|take|yes) )?USdraw US`)

	add(anywhere, ally, `US(?:ally )+US(?:against |in |(?:and )?(?:attack|stop) (?:in )?)ENEMYUS`, `USagainst ENEMYally US`,
		`(?:me want )?(?:we )+(?:want )?(?:(?:attack|stop|move) (?:in |against )?|against )ENEMY(?:out )?(?:(?:with )?we )?`, `we take ENEMY(?:out )?(?:we )?`,
		`WHO(?:want )?(?:attack|stop) ENEMY(?:we |with (?:me|you) )`, `WHOsupport (?:me |you )?(?:against|attack|stop|with) ENEMY`, `USally US`)
	add(anywhere, unsure(ally), `(?:you )?(?:attack|stop) ENEMY`)
	add(anywhere, unsure(peace), `USamity US`)
	add(anywhere, peace, `USpeace US(?:yes )?`, `WHOnot (?:want )?(?:attack|move against) (?:with )?(?:me |you |we )?`, `WHOkeep (?:me|you|we) alone `, `US(?:hold )?alone (?:with )?(?:me |you )?`)

	// In "a DMZ in Burgundy, and Belgium for me", the list ends at Burgundy.
	add(anywhere, empty, `USempty (?:in |for )?PLACES(?:with (?:me|you) |(?:with |for )?we )?(?:yes )?`, `USPLACES(?:hold |keep )?(?:empty )+US`)
	add(anywhere, keepOut, `WHO(?:keep (?:(?P<who>me|you|we) )?)?out PLACES`, `WHOnot (?:want )?(?:move|attack|take) (?:me |you )?(?:to |in |against )?PLACES`, `WHOkeep PLACESalone `,
		`(?:with )?(?P<who>we) not in PLACES`)
	add(anywhere, by(you, keepOut), `me not want you (?:move |attack |take )?(?:to |in )?PLACES`, `(?:me want )?(?:you )?keep PLACES(?:to|for) me `, `PLACESis me `, `(?:you )?grant PLACES`)
	add(anywhere, by(me, keepOut), `(?:(?:me )?give |me keep you )PLACES`, `me keep PLACES(?:to|for) you `, `PLACESis you `)
	add(strict, by(you, keepOut), `PLACES(?:for|(?:move )?to) me `)
	add(strict, by(me, keepOut), `PLACES(?:for|(?:move )?to) you `)
	add(strict, unsure(by(me, keepOut)), `take PLACES`, `me not (?:want )?PLACES`)
	add(strict, unsure(by(you, keepOut)), `you refuse (?:have|take) PLACES`)

	add(anywhere, wanted(you, me), `(?:me (?:want |take |have )+|want |(?:me want )?(?:you )?(?:(?:in )?(?P<using>place) )?grant )(?:you )?(?P<verb>support|convoy) (?:for )?(?:me )?FROM??GOESUSING`)
	add(anywhere, wanted(me, you), `(?:you want (?:me )?|want me |(?:me )?give (?:me )?)(?P<verb>support|convoy) (?:for )?(?:you )?FROM??GOESUSING`)
	add(anywhere, supportHold, `WHO(?:(?:in )?(?P<using>place) )?support (?:for )?WHOSE(?:hold )?(?:in )?(?P<from>place) (?:hold )?USING`)
	add(anywhere, help, `WHO(?:(?:have |with )?(?:me |you )?(?:in )?(?P<using>place) )?(?P<verb>support|convoy) (?:for )?WHOSE(?:move |attack |in )?FROM??GOESUSING`)
	add(anywhere, bounce, `USbounce US(?P<to>place) `, `(?:we )+move (?:to |in )?(?P<to>place) (?:comma |and )?(?:we )?bounce `)
	add(anywhere, unsure(bounce), `(?:we )+move (?:to |in )?(?P<to>place) `)
	add(anywhere, move, `WHO(?:move (?:me |you )?)?FROM(?:move (?:to )?|attack |to )(?P<to>place) `, `WHOmove (?:me |you )?(?:to |in )?(?P<to>place) (?:(?:from|with) (?P<from>place) )?`,
		`WHO(?:attack|take) (?P<to>place) (?:from|with) (?:me |you )?(?:in )?(?P<from>place) `)
	add(anywhere, hold, `WHOhold (?:in )?(?P<from>place) `, `WHO(?:in )?(?P<from>place) hold `)
	add(anywhere, claim, `(?:(?:me|you|we) (?:want )?)*?(?P<who>me|you) (?P<verb>(?:want |take |have |keep )+)PLACES`)

	add(anywhere, only(deal.Threat), `me (?:want )?(?:attack (?:in |with |against )?you |attack place )`, `or_else `, `attack `, `we in attack `)
	add(anywhere, only(deal.Pry), `you (?:want |plans )?(?:attack (?:me|place) |plans )`)
	return all
})
