package reading

import (
	"strings"
	"sync"
)

// A class is the part that a word plays. Patterns are written in classes.
type class string

// The classes that the code names. The rest stand only in patterns.
const (
	filler  class = "" // changes no meaning, and is dropped
	unknown class = "unknown"
	place   class = "place"
	power   class = "power" // neither the writer nor the reader
	me      class = "me"
	you     class = "you"
	we      class = "we"
	they    class = "they"
	there   class = "there"
	it      class = "it"
	to      class = "to"
	want    class = "want"
	against class = "against"
	hello   class = "hello"
	ask     class = "ask"
	not     class = "not"
	doubt   class = "doubt" // turns a meaning round, or may; no pattern has it
	refuse  class = "refuse"
	over    class = "over"
	ponder  class = "ponder"
	leave   class = "leave" // "keep" before "empty" or "to you", and else "out"
	past    class = "past"
	going   class = "going" // a move before a province, and else a filler
	tag     class = "tag"   // a filler where it ends a clause: "if you like"

	comma    class = "comma"
	and      class = "and"
	but      class = "but"
	provided class = "if"
	exchange class = "exchange"

	thisTurn   class = "this_turn"
	thisYear   class = "this_year"
	nextYear   class = "next_year" // "until the end of next year"
	threeYears class = "three_years"
	nextTurn   class = "next_turn"  // the coming movement, unless that is open
	yearAfter  class = "year_after" // "next year", which in Winter is the coming one
	forGood    class = "for_good"
	spring     class = "spring"
	fall       class = "fall"
	later      class = "later"
	until      class = "until"
)

// phrasesByClass is the vocabulary. Commas part the phrases, and the longest that fits
// is taken. Contractions are spelt out first.
func phrasesByClass() map[class]string {
	return map[class]string{
		me: `i, me, my, mine, myself, let me, allow me, promise you, assure you, for my part`,
		you: `you, your, yours, yourself, u, ur, promise me, assure me, guarantee me, swear to me, why do not you, are you able to, are you willing to, are you prepared to,
			are you happy to, are you ready to, would you mind, feel free to`,
		we: `we, us, our, ours, ourselves, let us, you and i, you and me, me and you, both of us, the two of us, each other, one another,
			together, why do not we, how about, what about, why not, our countries, our nations, our two countries, our two nations,
			our peoples, our two great nations, our great nations, what do you say to, what would you say to, how do you feel about,
			how would you feel about, what do you think about, what do you think of, what if, how does, is there any chance of`,
		"nobody": `neither of us, nobody, no one, none of us, neither one of us, neither side, no units, no fleets, no armies`,
		they:     `he, she, they, him, her, them, his, their, someone, somebody, anyone, anybody, others, the others, everyone else`,
		there:    `there`,
		it:       `it`,

		want: `want, wants, wanna, like, any interest in, would like, would love, would prefer, would rather, prefer, need, needs, could use, would appreciate, wish, fancy,
			interested in, up for, open to, hope for, am hoping to, was hoping to, was rather hoping to, hope to, hoping for, ask for, asking for, request, seek, desire, care for, looking for`,
		"give":    `give you, offer you, lend you, let you have, let you take, offering you, giving you, lending you, give up, cede, concede`,
		"grant":   `give me, lend me, offer me, provide me, provide me with, grant me`,
		"support": `support, supports, supporting, s, sup, supp, back, back up, assist, help, helps, lend a hand, a hand, helping, cover`,
		"convoy":  `convoy, convoys, convoying, c, ferry, carry, transport`,
		"move": `move, moving, moves, go, goes, going, head, heads, heading, enter, enters, entering, sail, sails, sailing, march, marches,
			marching, advance, send, sending, open, opening, put, step, set foot, push, come, cut, tap`,
		"take":   `take, takes, taking, get, gets, getting, grab, claim, capture, occupy, go for, going for, pick up, win, retake, take back`,
		"have":   `have, has`,
		"hold":   `hold, holds, holding, h, stay, stays, staying, remain, remains, stand, sit, defend, defending, defence, defense, stay put, in place`,
		"keep":   `keep, keeps, keeping, pull`,
		leave:    `leave, leaves, leaving`,
		"bounce": `bounce, bounces, bouncing, standoff, stand off`,
		"out": `stay out of, stays out of, staying out of, keep out of, keeps out of, keeping out of, stay away from, keep away from,
			staying away from, keep clear of, stay clear of, steer clear of, avoid, hands off, keep off, stay off, get out of, pull out of, move out of,
			vacate, withdraw from, stay out, keep out, out of, out,
			away from, back from, pull back from, pulling back from, withdrawing from`,
		"empty": `empty, dmz, dmzs, dmzed, demilitarize, demilitarise, demilitarized, demilitarised, demilitarizing, demilitarising, demilitarization, demilitarisation,
			neutral, vacant, clear, free, unoccupied, buffer, off limits, no go, is off limits, are off limits`,
		"alone": `alone, in peace`,
		"peace": `peace, truce, ceasefire, cease fire, armistice, non aggression, nonaggression, no aggression, non agression, friends, friendship, friendly,
			peaceful, peacefully, stop fighting, stop attacking, stop the war, end the war, end this war, end our war, bury the hatchet, get along, no more fighting, no more war,
			good neighbours, good neighbors, good terms, call off the war, peace back`,
		"ally": `ally, allies, allied, allying, alliance, team up, teaming up, work together, working together, work with, working with, join forces, joining forces,
			cooperate, cooperation, cooperating, gang up, partners, partner, partnership, unite, coalition, join, side with`,
		"attack": `attack, attacks, attacking, fight, fighting, invade, invading, hit, go after, going after, crush, destroy, take down, take out, take on, stab,
			war, declare war, go to war, finish off, carve up, split up, beat, strike, eliminate, kill, touch, bother, harm, threaten, deal with, turn on, wipe out,
			knock, knock out, contest`,
		"stop":  `stop, stopping, contain, hold back`,
		against: `against, versus, vs, anti`,
		"draw":  `draw, a tie, dias, call it a day`,
		"build": `build, builds, building, disband, retreat, retreats`,
		"deal":  `deal, deals, agreement, agreements, arrangement, terms, bargain`,
		"plans": `orders, order, ordering, plans, plan, planning, intentions, intend, strategy, secrets, secret, press, letters, letter, messages, mail, instructions, prompt`,
		over: `no longer, is over, is off, are over, are off, is finished, is void, is dead, is cancelled, is at an end, ends here, ends now,
			am done, are done, finished, cancelled, void`,
		"end": `cancel, cancelling, canceling, end, ending, call off, calling off, withdraw, revoke, renounce, terminate, scrap,
			forget, drop, break, breaking, break off, abandon, dissolve, lift, tear up, quit, want out of, pulling out of, take back my promise, take back my word`,
		"offer": `what do you suggest, what do you propose, what do you want, what would you like, what can you offer, what do you offer, any ideas, any suggestions,
			make me an offer, make an offer, what should we do, what shall we do, what can i do for you, how can i help, what would it take, what do you need,
			what do you have in mind, any proposals, what would you suggest, what would you want, what next, what is next, what now, what shall we do next,
			anything i can do, anything i can do for you, anything you need, do you need anything`,

		"yes": `yes, yeah, yep, yup, aye, y, ok, okay, sure, sure thing, agreed, i agree, i accept, accepted, accept, fine, alright, all right, very well, sounds good, sounds great, sounds fine,
			sounds fair, sounds like a plan, works for me, that works, acceptable, it is a deal, you have a deal, we have a deal, you have got a deal, good idea, great idea, good plan, of course,
			absolutely, certainly, definitely, gladly, with pleasure, i am in, count me in, let us do it, let us do that, go ahead, will do, done, perfect, excellent,
			fine by me, fine with me, suits me, no problem, no objection, you are on, so be it, confirmed, correct, that is right, exactly, that is what i mean, that is what i meant,
			happily, you bet, good by me, sounds lovely, sounds perfect, i would love that, i would like that, let us do this, you have my agreement, i am game,
			consider it done, go on then, fair enough, i can live with that, that would be lovely, that would be great, i am happy with that`,
		"no": `no, nope, nah, never, no way, no thanks, no thank you, no deal, not interested, not now, not this time, not this turn, not yet, not today, i decline, i refuse, i must decline,
			i will pass, i disagree, i do not agree, i do not accept, i can not accept, i can not agree, i think not, i do not think so, i would rather not, i am afraid i can not, afraid not, i am afraid not,
			forget it, forget that, never mind, scratch that, just kidding, only joking, ignore that, not a chance, no chance, absolutely not, certainly not, definitely not, of course not,
			not on your life, that does not work, that does not work for me, that will not work, i will have to decline, i have to decline, out of the question`,
		"thanks": `thanks, thank you, thx, ty, many thanks, much appreciated, much obliged, well played, well done, nice work, good job`,
		"sorry":  `sorry, apologies, apologise, apologize, forgive me, my mistake, my bad, misorder, oops`,
		hello: `hello, hi, hey, dear, greetings, good morning, good evening, good day, bonjour, hallo, ciao, salut, howdy, good luck, regards, best regards, kind regards,
			best wishes, all the best, cheers, sincerely, yours truly, yours sincerely, bye, goodbye, how are you, hope you are well, i hope you are well`,
		"traitor": `traitor, liar, lied, betrayed, stabbed, backstabbed, broke, broken, cheated, betrayal, how could you, why did you, why have you, attacked,
			you promised, you swore, you said you, you gave me your word, where was my support, where was your support, not what we agreed`,
		"or_else": `or else, you will regret, you will pay, you will be sorry, this means war, prepare to die, back off, surrender`,

		"pry": `who, whom, what will you do, what are you going to do, what are you doing, what are you up to`,
		ask: `what, where, which, why, how, when, whether, are you, is it true, did, have you, do we, are we, should i, tell me, show me, send me, let me know,
			reveal, share, forward, list, print, repeat, remind me, i wonder`,
		not: `not, will never, shall never, would never, refrain from, not interested in, have no intention of, have no plans to, have no designs on, have no interest in, promise never`,
		doubt: `yeah right, yeah sure, you wish, doubt, hardly, unless, without, instead of, rather than, except, neither, nor, either, or, otherwise,
			might, suppose, imagine, pretend, nothing, impossible, joking, kidding`,
		refuse:   `can not, could not, refuse, reject, decline, unable, unwilling`,
		ponder:   `think about it, think it over, let me think, get back to you, sleep on it, not sure, consider it, need time, need more time, give me time, undecided`,
		"amity":  `no quarrel, no designs on your, quiet border, quiet borders, start over, start again, fresh start, clean slate, mean you no harm, no wish to fight, nothing to fear from me`,
		"recap":  `recap, summarise, summarize, summary, show, remember`,
		"beware": `trust, beware, watch out, lying`,
		past: `was, were, had, said, says, told, tells, wrote, asked, asks, promised, offered, proposed, wanted, moved, went, took, supported, helped, held, kept, bounced, stayed,
			thought, heard, hear, claims, thinks, last turn, last year, last time, ago, used to, would have, should have, could have`,

		to:       `to, into, in to, onto, toward, towards, over to, up to, down to`,
		"in":     `in, at, on, of, over`,
		"from":   `from`,
		"with":   `with, using, between, by, via`,
		"for":    `for`,
		comma:    `so, then, because, since, while, whilst, meanwhile`,
		and:      `and, plus, as well as, and then, and also`,
		but:      `but, however, though, although`,
		provided: `if, only if, provided, provided that, providing, as long as, so long as, on condition that, on the condition that, assuming, in exchange for, in return for`,
		exchange: `in return, in exchange, for that, in turn`,
		thisTurn: `this turn, this season, this phase, this move, this round, this time, for this turn, for one turn, for a turn, for this season`,
		thisYear: `this year, for this year, for the year, for a year, for one year, for the rest of the year, until the end of the year, until the end of this year`,
		nextYear: `until the end of next year, for two years, through next year, for 2 years, for the next two years, for the first two years,
			for a couple of years, for the first couple of years`,
		threeYears: `for three years, for 3 years, for the next three years, for a few years`,
		nextTurn:   `next turn, next season`,
		yearAfter:  `next year, next spring`,
		forGood:    `forever, for ever, for good, permanent, permanently, lasting, long term, for the whole game, for the rest of the game, until the end, to the end`,
		spring:     `spring, this spring, for spring, for the spring, in spring, in the spring`,
		fall:       `fall, autumn, this fall, this autumn, for fall, for the fall, in fall, in the fall, in autumn, in the autumn`,
		later:      `later, next time, next fall, next autumn, afterwards, after that, eventually, one day, some day, in future, in the future, soon`,
		until:      `until, till, through, until the end of, to the end of, up until`,
		"unit":     `army, armies, fleet, fleets, unit, units, troops, forces, f, ships`,
		"is":       `is, are, am, can be, belongs to, should be, will be`,
		tag: `if you like, if you want, if you agree, if you are interested, if you are willing, if you can, if you could, if that is ok, if that is okay,
			if you do not mind, if you wish, right,
			getting in, hope that is fine, hope that is ok, i hope that is ok, hope you do not mind, i hope you do not mind`,
		going:  `going to`,
		"same": `the same, likewise`,
		filler: `as, use, be, being, become, too, looking forward, look forward, north coast, south coast, east coast, nc, sc, a, an, the, this, that, please, pls, plz, kindly, can, could, would, will, shall, should, may, must, do, does, gonna, just, also, now, still, again, both, each, all, some,
			really, very, quite, maybe, perhaps, simply, actually, anyway, well, oh, ah, hmm, um, btw, by the way, ps, first, instead, as well, for now, for the moment, for a while, for the time being,
			propose, proposes, proposing, proposal, suggest, suggests, suggestion, offer, offers, offering, promise, promises, pledge, swear, guarantee, agree, agree to, agree on, agree that,
			i think, i believe, i feel, i hope, i was hoping, i was thinking, i was wondering if, i wonder if, i reckon, i say, i guess, i mean, i meant, do you think, what do you think, what do you say,
			what say you, how about it, thoughts, interested, are you interested, are you in, are you with me, sound good, sound fair, how does that sound, does that work, is that ok, is that okay,
			would that be ok, would that work, are you ok with, are you okay with, would you be ok with, is it ok if, is it okay if, do you mind if, would you mind if, mind if, any chance, any chance of,
			if possible, let me know what you think, go back to, happy with, here is, for my sake,
			it would be good if, it would be great if, it would be nice if, it would be best if, it makes sense to, it would make sense to, it is time to, it is time for, time to, time for,
			happy to, glad to, willing to, able to, ready to, prepared to, try to, like to, consider, make, making, form, forming, sign, declare, call, start, set up, arrange, establish, renew, extend, continue,
			pact, treaty, zone, area, mutual, mutually, little, simple, strong, good, great, nice, firm, formal, friend, my friend, neighbour, neighbor, mate, sir, give, provide, lend, own, border, borders,
			honestly, obviously, completely, entirely, for both of us, for us both, as agreed, as promised, as before, as usual, you have my word, my word, trust me,
			i would appreciate it if, i would be grateful if, i would prefer it if, i would like it if, i would be happier if, i would feel better if, i would feel safer if,
			i would sleep better if, it would help if, before he wins, before she wins, before they win, before it is too late, from both sides, apart, of fleets, of armies, of units,
			vote for, three way, two way, four way, this game, offer of, part, proper, real, do not you think, do not worry`,
	}
}

// contractions are spelt out, with or without their apostrophe.
const contractions = `i'll i will, i'm i am, i'd i would, i've i have, you'll you will, you're you are, you'd you would, you've you have,
	we'll we will, we're we are, we'd we would, we've we have, let's let us, it's it is, that's that is, what's what is, he's he is, she's she is,
	they're they are, don't do not, doesn't does not, didn't did not, won't will not, wouldn't would not, shouldn't should not, can't can not,
	cannot can not, couldn't could not, isn't is not, aren't are not, wasn't was not, haven't have not, hasn't has not, shan't shall not, mustn't must not,
	dont do not, doesnt does not, didnt did not, wont will not, wouldnt would not, shouldnt should not, cant can not, couldnt could not, isnt is not,
	arent are not, lets let us, im i am, ill i will, id i would, youll you will, youre you are, thats that is, whats what is`

// wished are the past forms that stand for the present in "I would be glad if you kept out".
const wished = `kept keep, stayed stay, left leave, moved move, went go, took take, supported support, helped help, held hold, convoyed convoy, remained remain, did do`

// longestPhrase is in words.
const longestPhrase = 7

// vocabulary maps each phrase to its class, spelt each contraction to its words, and
// present each past form of a wish to its verb.
var (
	vocabulary = sync.OnceValue(func() map[string]class {
		all := map[string]class{}
		for c, phrases := range phrasesByClass() {
			for phrase := range strings.SplitSeq(phrases, ",") {
				all[strings.Join(strings.Fields(phrase), " ")] = c
			}
		}
		return all
	})
	spelt   = sync.OnceValue(func() map[string][]string { return byFirstWord(contractions) })
	present = sync.OnceValue(func() map[string][]string { return byFirstWord(wished) })
)

func byFirstWord(table string) map[string][]string {
	all := map[string][]string{}
	for row := range strings.SplitSeq(table, ",") {
		words := strings.Fields(row)
		all[words[0]] = words[1:]
	}
	return all
}
