package words

// Role is a set of the parts that a word or mark can play. Many play several:
// "a" is an army and an article, "north" a coast and the start of five names.
type Role uint64

const (
	// Marks.
	Dash Role = 1 << iota // also any arrow that points right
	Comma
	Semicolon
	Stop // . and !
	Query
	Colon
	Opening // any bracket
	Closing
	Slash
	Comment // the rest of a line after # or //, or a quoted line
	Possessive
	Number

	// Names.
	Province
	PowerName // "France", "Fra"
	Nation    // "French"
	ArmyWord
	FleetWord
	UnitWord
	CoastWord // "nc", "north coast"
	Bearing   // "north", "n"

	// Verbs.
	Moves
	Attacks // moves, and takes its destination without "to"
	Holds
	Keeps // "keep" and "leave" hold a unit only with more words
	Supports
	Convoys
	Retreats
	Disbands
	Builds
	Waives

	// Small words.
	Article
	In
	From
	To
	Of
	And
	Or
	With
	Via
	BySea
	SupportedBy
	ConvoyedBy
	InPlace
	OffBoard
	That
	EachOther
	Every // "all", "the rest"
	Plural
	Self
	Auxiliary // between a unit and its verb
	Lead      // may stand before an order and changes nothing
	Polite    // may stand after one
	Reason    // opens an explanation after one

	// Words that keep a clause from being an order.
	Asks   // at the start of a clause
	Timing // likewise: "after Russia leaves"
	Judges // likewise: "sounds risky"
	Negation
	Condition
	Hedge // doubt, hearsay, or another turn
	Past
	Recants

	Plain // known, so that it is not taken for a typo
)

const (
	TypeWord = ArmyWord | FleetWord | UnitWord
	Verb     = Moves | Attacks | Holds | Supports | Convoys | Retreats | Disbands | Builds | Waives
	Guard    = Negation | Condition | Hedge | Past
	// separator ends a clause.
	Separator = Comma | Semicolon | Stop | Query | Comment
)

// wordsByRole is the vocabulary of orders. Commas part the words and phrases.
func wordsByRole() map[Role]string {
	return map[Role]string{
		ArmyWord:  "a, army, armies, troops, armee",
		FleetWord: "f, fleet, fleets, flt, navy, ship, ships, boat, flotte",
		UnitWord:  "unit, units, piece, pieces, one, ones, another, forces",
		Plural:    "armies, fleets, ships, units, pieces, ones, another, one, builds",

		Moves: `m, mv, mov, move, moves, moving, movement, go, goes, going, send, sending, sail, sails, sailing,
			march, marches, marching, head, heads, heading, advance, advances, advancing, proceed, proceeds,
			travel, travels, push, pushes, shift, shifts, walk, walks, return, returns, bring, put, steam,
			steams, withdraw, withdraws, fall back, falls back, pull back, pulls back, pull, flee, flees, run,
			runs, relocate, relocates, redeploy, redeploys, slide, slides, swing, swings, set sail, sets sail,
			leaves for, departs, lands in, land in, run away, runs away, cross, crosses, escape, escapes,
			makes for, tries for, dashes, races, rushes, drives, retires, gets into, get into`,
		Attacks: `attack, attacks, attacking, invade, invades, invading, invasion, take, takes, taking, enter, enters,
			entering, capture, captures, occupy, occupies, assault, assaults, hit, hits, seize, seizes, grab,
			grabs, strike, strikes, tap, taps`,
		Holds: `h, hld, hold, holds, holding, stand, stands, standing, std, stay, stays, staying, remain, remains,
			remaining, sit, sits, wait, waits, xxx, xx, xxxx, do nothing, does nothing, no move, dig in,
			digs in, can stay, can remain, defence of, defense of`,
		InPlace: `put, in place, still, fast, firm, tight, pat, position, its position, their positions, positions,
			in position, ground, its ground, their ground, where it is, where it stands, where they are, where you are, home,
			at home, there, steady, the line`,
		Keeps: "keep, keeping, leave, leaving",
		Supports: `s, sh, ms, sup, supp, sups, spt, suppt, support, supports, supporting, backs, back up, backs up,
			assist, assists, help, helps, back, backing, in support of, reinforce, reinforces, hold support,
			holds support, move support`,
		Convoys: `c, t, con, conv, cvy, convoy, convoys, takes a convoy, takes the convoy, convoying, convoyed,
			transport, transports, transporting, carry, carries, carrying, ferry, ferries, ferrying`,
		Retreats: "r, ret, retr, rtr, retreat, retreats, retreating",
		Disbands: `d, dis, disb, disband, disbands, disbanding, disbandment, disbandments, rem, remove, removes,
			removing, removal, removals, destroy, destroys, delete, scrap, scuttle, eliminate, dissolve, drop,
			get rid of, give up, lose, is disbanded, be disbanded, is removed, be removed, take off, take away`,
		OffBoard: "off, otb, off board, off the board, off the map, from the board, from play",
		Builds:   "b, bld, build, builds, building, raise, raises, create, add, construct, recruit, place, new, give me",
		Waives:   "waive, waives, waiving, waived, waiver, wave, skip, forgo, forego, forfeit, decline, pass on",

		Article: `the, my, our, a, an, his, her, their, its, your, own, new, dislodged, other, second, third, last,
			extra, one, 1, that, this`,
		In: `in, at, on, currently in, now in, located in, stationed in, that is in, which is in, based in, sitting in,
			currently at, now at, located at, stationed at, that is at, which is at, based at, sitting at, positioned in, positioned at`,
		From: "from, out of",
		To: `to, into, in to, onto, on to, toward, towards, over to, up to, down to, back to, back into, out to,
			out into, and into, across to, up into, down into, ot, vers, nach`,
		Of:    "of, for, by",
		And:   "and, then, and then, plus, as well as, while, whilst, but",
		Or:    "or, either, or else",
		With:  "with, using, w",
		Via:   "via, by, through, thru, across, over, by way of, route, path",
		BySea: "by sea, by ship, by boat, by water, by fleet, via sea, with convoy, with a convoy, using convoy, using a convoy",
		SupportedBy: `supported by, supported from, with support from, with support of, with support by,
			with the support of, support from, backed by, backed up by, with help from, with the help of,
			w support from`,
		ConvoyedBy: "convoyed by, carried by, transported by, ferried by, with convoy from, with a convoy from",
		That:       "that, it, this, him, them, same, the same",
		Self:       "i, i'm, im, i'll, we, we're, we'll",
		EachOther:  "each other, one another",
		Every: `all, both, everything, everyone, everybody, every, everything else, everyone else, everybody else,
			the rest, rest, others, the others, remaining, unused, any`,
		Auxiliary: `will, shall, should, must, is, are, be, gets, just, simply, please, also, then, now, both, all,
			each, still, again, is going to, are going to, is ordered to, needs to, has to, tries to,
			attempts to, gives, give, lends, lend, provides, provide, will try to, which, who, as it, when it,
			while it, that is`,
		Lead: `please, pls, plz, kindly, ok, okay, so, and, then, and then, also, now, just, finally, lastly,
			first, firstly, second, secondly, third, next, actually, instead, meanwhile, but, while, whilst, oh,
			well, yes, right, i, we, i'll, ill, we'll, i'm, im, we're, am, are, is, will, shall, want, wanna,
			wish, need, i'd like, id like, we'd like, would like, to, going to, gonna, have, let, lets, let us,
			use, make, get, tell, order, orders, ordering, my orders, my order, my moves, my move, here are,
			here is, as follows, submit, go ahead and, i've decided, i have decided, i choose, for, spring,
			fall, autumn, winter, summer, this turn, this season, this phase, this time, this spring, this fall,
			this winter, this year, as agreed, as planned, as promised, as discussed, if possible,
			if you please, ps, hi, hello, hey, correction, update, change, try to, as for, here goes, alright,
			all right, anyway, sure, yeah, yep, fine, great, for this turn, for now, this round, would like for,
			i'd like for, hold on, hang on, could you please, can you please, would you please, will you please`,
		Polite: `please, pls, plz, thanks, thank you, thx, cheers, again, now, too, also, as well, instead,
			this turn, this season, this phase, this time, this round, this spring, this fall, this autumn,
			this winter, this year, for now, for me, for this turn, for the moment, by land, overland,
			if possible, if you please, obviously, of course, after all, as usual, at all costs, lol, haha`,
		Reason: `because, since, as, so, in order to, hoping, hopefully, instead of, rather than, to keep, to stop,
			to block, to cover, to bounce, to defend, to protect, to guard, to cut, to prevent, to annoy,
			to force, to threaten, to deny, to open, to free, to fill, to start, to avoid, to be, just to be,
			to see, to get, to claim, to secure, to set, to pick, to make, for a bounce, for the bounce,
			for safety, in case, just in case, like last, per`,

		Asks: `should, shall, can, could, may, is, are, am, do, does, did, will, would, what, why, where, when,
			how, which, who, whether`,
		Negation: `no, not, never, neither, don't, dont, doesn't, doesnt, didn't, didnt, won't, wont, wouldn't,
			wouldnt, can't, cant, cannot, couldn't, shouldn't, shouldnt, mustn't, isn't, isnt, aren't, wasn't,
			haven't, hasn't, without, avoid, cancel, cancelled, canceled, ignore, disregard, forget, undo,
			revoke, retract, rescind, refuse, wrong, illegal, mistake, except`,
		Condition: `if, unless, only if, provided, providing, assuming, suppose, supposing, otherwise, else, or else,
			in case, depending, depends, as long as, so long as, as soon as, as if, in which case, in that case,
			failing that, when, once, until, on condition, subject to, alternatively, either,
			in the event, in that event, only with, only when, only after, only once, conditional on, contingent on`,
		Hedge: `maybe, perhaps, possibly, probably, might, could, would, might be, could be, would be, i'd, think,
			thinking, thought, consider, considering, wonder, wondering, guess, tempted, imagine, expect,
			expecting, suspect, predict, bet, fear, afraid, said, says, say, told, tells, telling, asked, asks,
			asking, wants, wanted, suggested, suggests, suggest, suggestion, suggesting, proposed, proposes,
			propose, proposal, promised, promises, recommends, recommended, claims, heard, wrote, writes,
			offered, offers, insists, example, eg, for instance, idea, ideas, option, options, alternative,
			plan a, plan b, re, question, rumour, rumor, prediction, backup plan, hypothetically, ideally,
			in theory, last turn, last season, last year, last time, last phase, last spring, last fall,
			last game, next turn, next season, next year, next time, next phase, next spring, next fall, later,
			eventually, according, apparently, supposedly, in the fall, in the autumn, after that, afterwards,
			advice, advises, advised, results of, results for, results from, other game, another game,
			can't decide, cannot decide, undecided, torn between, usually, normally`,
		Past: `was, were, had, did, been, should have, should've, moved, went, sent, held, stayed, stood, built,
			supported, convoyed, attacked, retreated, disbanded, removed, destroyed, ordered, took, failed, bounced,
			worked, previous, previously, earlier, old, original, originally, yesterday`,
		Timing: "after, before, whenever",
		Judges: "is, was, seems, sounds, looks, would be, might be, could be",
		Recants: `scratch that, strike that, cancel that, ignore that, forget that, never mind, nevermind,
			just kidding, kidding, just joking, only joking, jk, no wait, wait no, actually no, or not,
			or maybe not, on second thought, on second thoughts, i mean, i meant, make that, i hope not, hopefully not, better not`,
		Plain: everydayWords + "," + placesOffBoard,
	}
}

// everydayWords are within a letter or two of a province or a keyword, or begin
// one, and are taken for neither.
const everydayWords = `against, brings, air, all, alone, any, arms, art, ask, away, bad, bag, ball, ban, band, bank, bare, base,
	bat, bay, bear, bed, beer, beg, bell, belt, best, big, bill, bit, blah, block, blue, board, bold,
	book, bore, boss, bounce, box, boy, break, bread, bug, bun, burn, bus, but, buy, bye, call, came,
	car, center, centre, coast, cold, come, constant, convey, cool, cost, cover, cut, dad, day, dear,
	deal, defend, defends, die, done, due, ear, ease, easy, eat, edit, end, enemy, even, far, few,
	final, find, fine, fire, fit, fix, fly, free, fun, game, gap, gave, glad, gold, good, got, great,
	green, guilt, guy, has, he, hell, hello, here, hole, holiday, holy, hope, hot, hotel, house, ice,
	john, judge, key, kid, kill, land, late, lie, life, line, list, little, live, lives, living, lol,
	long, look, lost, lot, love, low, luck, mad, mail, man, many, map, mark, market, mat, me, meet, men,
	mind, mine, mom, mon, moon, more, most, movie, much, mum, name, net, nice, none, normal, nothing,
	nowhere, ocean, office, oops, open, out, page, pain, pair, pal, pan, park, parish, part, parts,
	party, pass, pay, peace, phone, pick, plan, play, poor, port, press, pub, rain, read, really, reply,
	report, role, room, rose, rule, run, sad, safe, sale, sales, saw, sea, see, serve, server, service,
	set, she, side, silence, sir, sit, sky, some, somewhere, son, soon, sorry, space, spam, spare, star,
	stars, start, state, states, step, stop, sun, suppose, sure, tales, talk, tax, tea, tel, ten, test,
	they, thing, ties, time, tip, top, town, tried, tries, trip, true, tune, turn, up, us, vice, view,
	wait, wall, walls, ware, warm, warn, wars, water, way, web, week, wet, win, word, work, world, year,
	yet, you, yours`

// placesOffBoard are real places that a player may name in error. They are
// provinces on a board that has them, and never typos on one that does not.
const placesOffBoard = `albany, algeria, alsace, america, arabia, asia, atlantis, bavaria, belarus, bergen, bern, berne,
	bosnia, brittany, canada, caspian, china, corsica, crete, croatia, cyprus, egypt, estonia, europe,
	geneva, genoa, georgia, hungary, iberia, iceland, india, iran, ireland, kiev, latvia, liberia,
	libya, lisbon, lithuania, madrid, malta, milan, morocco, narnia, normandy, oslo, pacific, persia,
	poland, prague, sardinia, saxony, scotland, siberia, sicily, slovakia, slovenia, swi, swiss,
	switzerland, venus, verona`

// numberWords are worth their index.
func numberWords() []string { return []string{"zero", "one", "two", "three", "four", "five", "six"} }

// bearings gives the words for north, south, east and west, the order of
// [adjudicator.Coast]. The first of each is its letter.
func bearings() [][]string {
	return [][]string{
		{"n", "north", "northern"}, {"s", "south", "southern"}, {"e", "east", "eastern"}, {"w", "west", "western"},
	}
}
