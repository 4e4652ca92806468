package words

// Cue is a set of the things that a word says of the sentence around it. A
// missing cue must cost no more than a question: words without one are not
// trusted either.
type Cue uint64

// The cues.
const (
	// Signs that a sentence gives no order.
	Asks      Cue = 1 << iota // at the start of a clause
	Timing                    // likewise: "after Russia leaves"
	Judges                    // "sounds risky"
	Negation                  // "not", "without"
	Condition                 // "if"
	Exception                 // a condition that leans on the sentence before: "unless"
	Hedge                     // "maybe"
	Opinion                   // "I think", which weakens a sentence and not a heading
	Report                    // "said", "wants"
	Idea                      // "plan B", "for example"
	OtherTime                 // "last turn"
	Past                      // "was", "moved"
	Earlier                   // of orders sent before: "previous"
	You                       // someone other than the writer

	// Signs of a correction.
	Rejects // speaks against the order that follows it: "instead of"
	Cancels // a verb that takes back its object
	Recants // takes back what was just said: "just kidding"
	Revises // announces another order: "on second thoughts"
	Amends  // does so only beside a unit: "actually", "wrong"

	// Signs of harmless words.
	Courtesy    // opens an apology, a wish or thanks
	Explains    // opens the grounds for an order: "having talked to Italy"
	Consequence // the words before it are such grounds: "so"
	Concession  // the words before it and its comma are granted: "but"
	Filler      // says nothing about any order
	Unchanged   // "the rest as before"
	Content     // with what it names: "the others are fine"

	// Parts of a heading.
	Greeting // "dear"
	Title    // addresses a player, as a power's name does
	Points   // points at the lines below: "here"
	Decided  // "final", "revised"
	Claims   // what follows is for the judge: "my orders"
	OrderNoun
	MailNoun
	Whole // "all", "the above"
)

// Sets of cues.
const (
	// Hearsay gives an order to someone else or to another day.
	Hearsay = Report | Idea | OtherTime
	// Doubts are the cues that keep a sentence from being an order.
	Doubts = Negation | Cancels | Condition | Hedge | Opinion | Hearsay | Past | Earlier
	// Corrections are the cues of a change of mind.
	Corrections = Cancels | Recants | Revises | Amends
)

func wordsByCue() map[Cue]string {
	const negatedVerbs = `not, never, don't, dont, doesn't, doesnt, won't, wont, shouldn't, shouldnt, mustn't, no longer`
	return map[Cue]string{
		Asks: `should, shall, can, could, may, is, are, am, do, does, did, will, would, what, why, where, when,
			how, which, who, whether`,
		Timing: "after, before, whenever",
		Judges: "is, was, were, seems, sounds, looks, would, would be, might be, could be, failed",
		Negation: negatedVerbs + `, no, nope, nah, neither, didn't, didnt, wouldn't, wouldnt, can't, cant, cannot, couldn't,
			isn't, isnt, aren't, wasn't, haven't, hasn't, without, avoid, refuse, illegal, except, not really, not sure, not certain`,
		Condition: `if, unless, only if, provided, providing, assuming, suppose, supposing, otherwise, else, or else,
			in case, depending, depends, as long as, so long as, as soon as, in which case, in that case,
			failing that, when, once, until, on condition, subject to, alternatively, either,
			in the event, in that event, only with, only when, only after, only once, conditional on, contingent on`,
		Exception: "unless, only if, only when, provided, providing, as long as, so long as, assuming",
		Hedge: `maybe, perhaps, possibly, probably, might, could, would, might be, could be, would be, i'd, think,
			thinking, thought, consider, considering, wonder, wondering, guess, tempted, imagine, expect,
			expecting, suspect, predict, bet, fear, afraid, hypothetically, ideally, in theory, why not,
			can't decide, cannot decide, undecided, torn between, usually, normally, leaning, would you, nearly, almost, doubt, toying, dream, dreams, too risky, too dangerous, oh sure, yeah sure, oh great, oh yeah, terrible, stupid, silly, lie, lied, lying`,
		Opinion: "i think, i guess, i reckon, i believe, i suppose",
		Report: `said, says, say, saying, tell, told, tells, telling, asked, asks, asking, wants, wanted, suggested, suggests, suggest,
			suggestion, suggestions, suggesting, proposed, proposes, propose, proposal, promised, promises, recommends,
			recommended, claims, heard, wrote, writes, offered, offers, insists, according, apparently, supposedly,
			plays, likes, prefers, hopes, advice, advises, advised, thinks, believes, expects, reckons, demands, demand, rumour, rumor, prediction,
			as far as, officially, pretend, pretending, bluff, quote, forwarded`,
		Idea: `example, eg, for instance, idea, ideas, option, options, alternative, alternatives, plan a, plan b, re,
			question, backup plan, backup, fallback, draft, scenario, possibility, what about, how about, what if,
			other game, another game, note to self, notes, rejected, discarded`,
		OtherTime: `last turn, last season, last year, last time, last phase, last spring, last fall, last round, last week,
			last game, next turn, next season, next year, next time, next phase, next spring, next fall, later,
			ago, used to, one day, next game, eventually, someday, in the fall, in the autumn, after that, afterwards, results, results of, results for, results from`,
		Past: `was, were, had, did, been, should have, should've, moved, went, sent, held, stayed, stood, built,
			supported, convoyed, attacked, retreated, disbanded, removed, destroyed, ordered, took, failed, bounced,
			worked, played, submitted`,
		Earlier: `previous, previously, earlier, old, original, originally, yesterday, prior, last mail, last email,
			last message, last orders, last set, first mail, first email, present orders, current orders, existing orders, orders on file`,
		You: "you, your, you're, you'll, you'd, he, she, they, he'll, she'll, they'll, their, his, her",

		Rejects: negatedVerbs + ", instead of, rather than, in place of, refuse, avoid, replacing, replaces, stop, halt, anything but, anywhere but",
		Cancels: `cancel, cancels, cancelled, canceled, cancelling, canceling, ignore, disregard, forget, undo, revoke, retract,
			rescind, withdrawn, retracted, scratch, strike, scrap, delete, withdraw, take back, call off, don't do, dont do, do not do, abort, abandon, discard, revert, never mind, nevermind, nvm, nvmd`,
		Recants: `never mind, nevermind, nvm, nvmd, as you were, keep it how it was, leave it how it was, keep it as it was, just kidding, kidding, just joking, only joking, joking, a joke, jk, no wait, wait no, actually no,
			yeah right, as if, no thanks, no thank you, no way, no chance, or not, or maybe not, maybe not, not really, on second thought, on second thoughts, second thoughts, i mean, i meant,
			make that, i hope not, hopefully not, better not, take that back, take it back, don't do that, do not do that,
			don't do it, not that, didn't mean, did not mean, by mistake, wrong game, hold off, leave it, leave everything alone, clear my orders,
			leave everything as it was, leave it as it was, keep what i had`,
		Revises: `on second thought, on second thoughts, second thoughts, on reflection, i mean, i meant, make that, make it,
			change that to, change it to, changed my mind, change of plan, change of plans, change of heart, change of mind,
			correction, instead, after all`,
		Amends: `actually, change, changes, changed, changing, switch, swap, wrong, mistake, error, typo, oops, whoops, rather,
			correct, fix, amend, amendment, revise, replace, replaces, update, meant, prefer, rethink, reconsider, reconsidered, wait, hang on, hold on`,

		Courtesy: `sorry, apologies, my apologies, apology, pardon, excuse, forgive, oops, whoops, thanks, thank you, thx, ta, many thanks, cheers,
			hi, hello, hey, hiya, dear, greetings, good, morning, afternoon, evening, happy, merry, hope, i hope, hoping, let's hope,
			fingers, wish, best, regards, kind, warm, yours, see you, talk soon, speak soon, have a good, have a nice, have a great, have fun,
			enjoy, take care, congratulations, congrats, welcome, no problem, no worries, no rush, don't worry, much appreciated,
			if possible, if you please, if you can, if you could, if you would, if i may, if you don't mind,
			if i still can, if that works, if allowed, if it bounces, when you can, when you get a chance, when you get a moment,
			may the, do me a favour, do me a favor, with thanks, quick, small, slight, last minute, one more, just one, one last, time to, after some thought, after much thought, after more thought, after a lot of thought, after careful thought`,
		Explains: `having, given, seeing, following, after talking, after speaking, after chatting, after thinking, after looking,
			after sleeping, now that, in light of, in view of, due to, thanks to, with apologies, with respect, with regret`,
		Consequence: "so, therefore, hence",
		Concession:  "but, still, anyway",
		Filler: `first one, last one, second one, third one, apart from, other than, except that, judge, gm, mr, all, everyone, folks, guys, there, here, again, me, one, more, thing, things, quick, quickly, small, little,
			slight, minor, tiny, late, minute, last, only, single, tweak, adjustment, adjustments, simple, easy, short, sweet, nothing,
			fancy, special, much, very, really, really short, enough, done, ready, finally, that, it, this, today, tonight, tomorrow, week,
			weekend, day, turn, round, season, phase, time, busy, rush, hurry, delay, deadline, bit, luck, crossed, lot, lots, game,
			hmm, hm, um, ah, aha, er, erm, yo, cool, nice, lovely, excellent, perfect, brilliant, good, better, best, safer, fun,
			got it, understood, noted, anyhow, however, though, besides, otherwise unchanged, plan, go, goes, going, we, off, back,
			btw, by the way, fyi, nb, honestly, frankly, basically, simply, therefore, hence, usual, opening, standard, classic,
			let me know, as ever, as always, keeping, keep, way, other, end, in the end, confirm, confirming, record, below, these`,
		Unchanged: `unchanged, same, the same, as before, as is, as it is, as they are, as it stands, as they stand, as it was, as they were, as ordered, as submitted,
			as sent, as filed, as previously, no change, no changes, no other change, no other changes, nothing else changes,
			don't change, do not change, don't touch, do not touch, untouched, keep their orders, keeps its order, not changing, nothing to change, no need to change, wouldn't change, still stand, still stands`,
		Content: "fine, ok, okay, good, great, yes, yep, yeah, yup, right, correct, is correct, are correct, all correct, looks correct, that's correct, perfect, intended, happy, glad, alone, keep, keeping, stick, sticking, stick with, sticking with, confirm, confirming, confirmed, still",

		Greeting: "dear, hi, hello, hey, hiya, greetings, attn, attention, tell, message, note, letter, press, ps",
		Title:    "kaiser, tsar, czar, sultan, emperor, archduke, pope, majesty, president, prime minister, ally, neighbour, neighbor",
		Points:   "here, here is, here are, these, below, following, this is what, as follows",
		Decided: `new, final, revised, updated, corrected, amended, real, actual, decided, decision, i've decided, i have decided, replace, replaces,
			replacing, supersede, going with, go with, this turn, this time, this season, now`,
		Claims:    "my orders, my order, my moves, my move, orders, judge, gm",
		OrderNoun: "order, orders, my order, my orders, move, moves, my move, my moves, build, builds, retreat, retreats, instruction, instructions, submission, last orders",
		MailNoun:  "mail, email, message, last mail, last email, last message, first mail, first email, sent",
		Whole:     "the lot, leave everything as it was, keep what i had, submission, whole, entire, all, everything, both, above, the above, those, these, them, orders, my orders, moves, my moves",
	}
}
