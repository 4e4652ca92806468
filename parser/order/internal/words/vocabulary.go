package words

// Role is a set of the parts that a word or mark can play. Many play several:
// "a" is an army and an article, "north" a coast and the start of five names.
type Role uint64

// The roles.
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
	Every     // "all", "the rest"
	Auxiliary // between a unit and its verb
	Lead      // may stand before an order and changes nothing
	Polite    // may stand after one
	Reason    // opens an explanation after one

	Plain // known, so that it is not taken for a typo
)

// Sets of roles.
const (
	TypeWord = ArmyWord | FleetWord | UnitWord
	Verb     = Moves | Attacks | Holds | Supports | Convoys | Retreats | Disbands | Builds | Waives
	// Separator ends a clause.
	Separator = Comma | Semicolon | Stop | Query | Comment
)

// wordsByRole is the vocabulary of orders. Commas part the words and phrases.
func wordsByRole() map[Role]string {
	return map[Role]string{
		ArmyWord:  "a, army, armies, troops, soldier, soldiers, armee",
		FleetWord: "f, fleet, fleets, flt, navy, ship, ships, boat, boats, flotte",
		UnitWord:  "unit, units, piece, pieces, one, ones, another, another one, forces",

		Moves: `m, mv, mov, move, moves, moving, movement, go, goes, going, send, sending, sail, sails, sailing,
			march, marches, marching, head, heads, heading, advance, advances, advancing, proceed, proceeds,
			travel, travels, push, pushes, shift, shifts, walk, walks, return, returns, bring, put, steam,
			steams, withdraw, withdraws, fall back, falls back, pull back, pulls back, pull, flee, flees, run,
			runs, relocate, relocates, redeploy, redeploys, slide, slides, swing, swings, set sail, sets sail,
			leaves for, departs, lands in, land in, run away, runs away, cross, crosses, escape, escapes,
			carry on, carries on, continue, continues, redirect, reroute, divert, dispatch, makes for, tries for, dashes, races, rushes, drives, retires, gets into, get into`,
		Attacks: `attack, attacks, attacking, invade, invades, invading, invasion, take, takes, taking, enter, enters,
			entering, capture, captures, occupy, occupies, assault, assaults, hit, hits, seize, seizes, grab,
			grabs, strike, strikes, tap, taps, take back, takes back, retake, retakes`,
		Holds: `h, hld, hold, holds, holding, stand, stands, standing, std, stay, stays, staying, remain, remains,
			remaining, sit, sits, wait, waits, xxx, xx, xxxx, do nothing, does nothing, no move, dig in,
			digs in, can stay, can remain, defence of, defense of`,
		InPlace: `put, in place, still, fast, firm, tight, pat, position, its position, their positions, positions,
			in position, ground, its ground, their ground, where it is, where it stands, where they are, where you are, home,
			at home, in port, in harbour, in harbor, there, steady, the line`,
		Keeps: "keep, keeping, leave, leaving",
		Supports: `s, sh, ms, sup, supp, sups, spt, suppt, support, supports, supporting, backs, back up, backs up,
			assist, assists, help, helps, back, backing, in support of, reinforce, reinforces, hold support,
			holds support, move support`,
		Convoys: `c, t, con, conv, cvy, convoy, convoys, takes a convoy, takes the convoy, convoying, convoyed,
			transport, transports, transporting, carry, carries, carrying, ferry, ferries, ferrying, convey, conveys`,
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
			currently at, now at, located at, stationed at, that is at, which is at, based at, sitting at, positioned in, positioned at,
			along, lying in, standing in, anchored in, anchored at, anchored off, docked in, docked at, parked in, over in,
			currently on, located on, stationed on, sitting on`,
		From: "from, out of",
		To: `to, into, in to, onto, on to, toward, towards, over to, up to, down to, back to, back in, back into, out to,
			out into, and into, across to, up into, down into, ot, vers, nach`,
		Of:    "of, for, by",
		And:   "and, then, and then, plus, as well as, while, whilst, but",
		Or:    "or, either, or else",
		With:  "with, using, w",
		Via:   "via, by, through, thru, across, over, by way of, route, path",
		BySea: "by sea, by ship, by boat, by water, by fleet, via sea, with convoy, with a convoy, using convoy, using a convoy",
		SupportedBy: `supported by, supported from, with support from, with support of, with support by,
			with the support of, support from, backed by, backed up by, with help from, with the help of,
			w support from, s by, sup by, supp by, sby`,
		ConvoyedBy: "convoyed by, carried by, transported by, ferried by, with convoy from, with a convoy from, c by, cby",
		That:       "that, it, this, him, them, same, the same, above, the above, ditto",
		EachOther:  "each other, one another",
		Every: `all, both, everything, everyone, everybody, every, everything else, everyone else, everybody else,
			the rest, rest, others, the others, remaining, unused, any`,
		Auxiliary: `will, shall, should, must, is, are, be, gets, just, simply, please, also, then, now, both, all,
			each, still, again, is going to, are going to, is ordered to, needs to, has to, tries to,
			attempts to, gives, give, lends, lend, provides, provide, will try to, which, who, as it, when it,
			while it, so it, so that it, order so it, order so that it, that is, instead, actually, definitely, ought to, had better, is now, will now, going to`,
		Lead: `please, pls, plz, kindly, ok, okay, so, and, then, and then, also, now, just, finally, lastly,
			first, firstly, second, secondly, third, next, actually, instead, meanwhile, but, while, whilst, oh,
			well, yes, right, i, we, i'll, ill, we'll, i'm, im, we're, am, are, is, will, shall, want, wanna,
			wish, need, i'd like, id like, we'd like, would like, to, going to, gonna, have, let, lets, let us,
			use, make, get, tell, order, orders, ordering, my orders, my order, my moves, my move, here are,
			here is, as follows, submit, go ahead and, i've decided, i have decided, i choose, i pick, for, spring,
			fall, autumn, winter, summer, this turn, this season, this phase, this time, this spring, this fall,
			this winter, this year, as agreed, as planned, as promised, as discussed, if possible,
			if you please, ps, hi, hello, hey, correction, update, change, try to, as for, here goes, alright,
			all right, anyway, sure, yeah, yep, fine, great, for this turn, for now, this round, would like for,
			i'd like for, my builds are, my build is, my builds to be, my two builds to be, for the winter, for my build, for my builds, for my two builds, for the builds, for my retreat, hold on, hang on,
			do, doing, play, playing, go with, going with, open with, opening with, opening, try, trying, submitting, like, love to,
			i'd love, i'd prefer, i would prefer, i prefer, i'd rather, i would rather, i've decided on, settled on, decided to, sticking with, stick with,
			time to, switch, changing, switching, amend, revised, updated, final, new order, new orders, sorry, oops, thanks, definitely,
			make that, make it, change that to, change it to, on second thought, on second thoughts, on reflection, i mean,
			don't forget, do not forget, remember to, make sure, therefore, let me, lol, haha, yo, i think i'll, i think i will, put me down, be advised, should like, i should like,` + askingWords,
		Polite: `please, plese, plase, pls, plz, thanks, thank you, thx, cheers, again, now, too, also, as well, instead,
			this turn, this season, this phase, this time, this round, this spring, this fall, this autumn,
			this winter, this year, for now, for me, for this turn, for the moment, by land, overland,
			if possible, if you please, actually, obviously, of course, after all, as usual, at all costs, lol, haha,
			definitely, certainly, naturally, surely, clearly, absolutely, immediately, directly, quickly, quietly, finally, anyway, regardless,
			for sure, for certain, for real, for good, at once, right away, straight away, asap, once more, once again, as ever, as always,
			as before, behind it, ta, ty, tysm, x, merci, danke, many thanks, today, for a change, for once, no matter what, whatever happens, come what may,
			would you, will you, could you, tnx, tks, thanx, thanku, in the end, this time round, this time around, mate, guys, folks, for this one, it is, for the win, thanks very much, thank you very much, thanks a lot, if you can, if you would, if you don't mind`,
		Reason: `because, since, as, so, in order to, hoping, hopefully, instead of, rather than, to keep, to stop,
			to block, to cover, to bounce, to defend, to protect, to guard, to cut, to prevent, to annoy,
			to force, to threaten, to deny, to open, to free, to fill, to start, to avoid, to be, just to be,
			to see, to get, to claim, to secure, to set, to pick, to make, for a bounce, for the bounce,
			for safety, in case, just in case, like last, per, as planned, as agreed, as promised, as discussed, so that, so it, so that it, so as to, in place of, replacing, aiming, in the hope, for the build, for a build`,

		Plain: everydayWords + "," + placesOffBoard,
	}
}

// askingWords open a request that has the form of a question.
const askingWords = `can you, could you, would you, will you, can u, could u, would you mind, if you could, would it be possible, any chance you could,
	can i have, could i have, may i have, can we have, could we have, can i get, could i get`

// everydayWords are within a letter or two of a province or a keyword, or begin
// one, and are taken for neither.
const everydayWords = `against, brings, air, all, alone, any, arms, art, ask, away, bad, bag, ball, ban, band, bank, bare, base,
	bat, bay, bear, bed, beer, beg, bell, belt, best, big, bill, bit, blah, block, blue, board, bold,
	book, bore, boss, bounce, box, boy, break, bread, bug, bun, burn, bus, but, buy, bye, call, came,
	car, center, centre, coast, cold, come, constant, cool, cost, cover, cut, dad, day, dear,
	deal, defend, defends, die, done, due, ear, ease, easy, eat, edit, end, enemy, even, far, few,
	final, find, fine, fire, fit, fix, fly, forth, free, fun, game, gap, gave, glad, gold, good, got, great,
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
