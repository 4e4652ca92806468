package syntax

import (
	"pbem.example/judge/parser/order/internal/scene"
	"pbem.example/judge/parser/order/internal/words"
)

// Parser fits tokens to the shapes of orders. Its methods consume what they
// match; those that report false leave the cursor where it was.
type Parser struct {
	scene   *scene.Scene
	text    *words.Text
	tokens  []words.Token // those of text
	at      int           // the cursor
	limit   int           // tokens from here on are out of sight
	begins  int           // where the last clause began, after any lead-in
	stuck   int           // the farthest token at which a province was wanted and not found
	drafts  []Draft
	peeking bool // this is a copy that looks for the next order, and looks no further
}

// longestList bounds every list and run of filler words, which keeps reading linear.
const longestList = 40

// says reports whether the token n places ahead is one of the cues.
func (p *Parser) says(n int, c words.Cue) bool { return p.at+n < p.limit && p.tokens[p.at+n].Says(c) }

// sees reports whether the token n places ahead can play one of the roles.
func (p *Parser) sees(n int, r words.Role) bool {
	i := p.at + n
	return i < p.limit && p.tokens[i].Roles&r != 0
}

// has reports whether the token n places ahead has one of the traits.
func (p *Parser) has(n int, t words.Trait) bool { return p.at+n < p.limit && p.tokens[p.at+n].Has(t) }

// letter reports whether the token n places ahead is a single letter in one of the roles.
func (p *Parser) letter(n int, r words.Role) bool {
	return p.at+n < p.limit && p.tokens[p.at+n].Letter(r)
}

func (p *Parser) take(r words.Role) bool {
	if p.sees(0, r) {
		p.at++
		return true
	}
	return false
}

// back puts the cursor back and reports false.
func (p *Parser) back(at int) bool {
	p.at = at
	return false
}

// skip passes over filler words, short of any that could also play a role in keep.
func (p *Parser) skip(r, keep words.Role) {
	for n := 0; n < longestList && p.sees(0, r) && !p.sees(0, keep); n++ {
		p.at++
	}
}

// ended reports whether a clause may end at the cursor.
func (p *Parser) ended() bool {
	return p.at >= p.limit || p.sees(0, words.Separator|words.And|words.Opening|words.Closing|words.Polite|words.Slash|words.Reason)
}
