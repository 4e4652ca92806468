package tactics

type Knobs struct {
	Rare, Assist, Least, Doubt, Conform, RivalConform, Think, Obvious, ThinkObvious, Rounds, ThinkGuesses, Chain, Guesses, Wary, Drafts, Refute, Shake, Builds, X, Y float32
}

var K = Knobs{Rare: 0.02, Assist: 6, Least: 12, Doubt: 0.8, Conform: 0.15, RivalConform: 0.1, Think: 0.5, Obvious: 0.25, ThinkObvious: 0.2, Rounds: 0.08, ThinkGuesses: 6, Chain: 0, Guesses: 0.25, Wary: 0.25, Drafts: 4, Refute: 0.2, Builds: 1}
