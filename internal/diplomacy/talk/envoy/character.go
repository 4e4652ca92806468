package envoy

import "pbem.example/judge/internal/diplomacy/bot"

// A character is how a player bargains. Amounts are in centres.
type character struct {
	firstTrust float64
	years      int     // that its deals last beyond the present one
	honour     float64 // what a betrayal must gain
	calm       float64 // the worth of a peace, beyond what one phase shows
	goodwill   float64 // what it will give up to help a friend
	// besieged players make peace even with their last enemy, and warlike ones ask for
	// alliances where others ask for peace.
	besieged, warlike bool
}

const neutralTrust = 0.7

func characterOf(mood bot.Temperament, posture bot.Posture) character {
	c := character{firstTrust: neutralTrust, years: 1, honour: 1.2, calm: 0.6, goodwill: 0.25}
	switch mood {
	case bot.Audacious:
		c.years, c.honour, c.calm, c.warlike = 0, 0.6, 0.45, true
	case bot.Cautious:
		c.firstTrust, c.years, c.honour, c.calm = 0.6, 2, 2.4, 0.8
	default:
	}
	switch posture {
	case bot.Aggressive:
		c.honour, c.calm, c.warlike = 0.8*c.honour, 0.8*c.calm, true
	case bot.Defensive:
		c.calm, c.besieged = 1.3*c.calm, true
	case bot.Desperate:
		c.calm, c.goodwill, c.besieged = 1.6*c.calm, 2*c.goodwill, true
	default:
	}
	return c
}
