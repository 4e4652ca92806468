package command

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

const (
	maxConditionLength = 2000
	maxConditionDepth  = 16
)

// A coast in parentheses stays with its province.
var conditionToken = regexp.MustCompile(`(?i)\(\s*(?:[nsew]\.?c\.?|(?:north|south|east|west)(?:\s*coast)?)\s*\)|[()]|[^\s\p{Z}()]+`)

// A Condition is the test of an IF line. Its terms are text that only the game
// can judge. The zero Condition holds.
type Condition struct{ clauses []clause }

// A clause is a term or a group, with what joins it to the clauses before.
type clause struct {
	or, not bool
	term    string
	group   Condition
}

// A ConditionFault says why a condition was refused.
type ConditionFault string

// The faults of a [ConditionError].
const (
	MissingTerm ConditionFault = "missing_term" // "Paris AND"
	MissingJoin ConditionFault = "missing_join" // "Paris (Brest)", or text after THEN
	Unbalanced  ConditionFault = "unbalanced"   // parentheses
	TooComplex  ConditionFault = "too_complex"  // over 16 levels or 2,000 bytes
)

// A ConditionError is the error of [ParseCondition].
type ConditionError struct {
	Text  string
	Fault ConditionFault
}

func (e *ConditionError) Error() string {
	return fmt.Sprintf("%q: %s", e.Text, strings.ReplaceAll(string(e.Fault), "_", " "))
}

// ParseCondition reads what follows IF: terms joined by AND and OR, which run
// left to right with no precedence, NOT before a term or a group, parentheses,
// and an optional THEN at the end. The error is a [*ConditionError].
func ParseCondition(text string) (Condition, error) {
	text = strings.TrimSpace(text)
	if len(text) > maxConditionLength {
		return Condition{}, &ConditionError{text, TooComplex}
	}
	body := strings.TrimRight(text, ":,. ")
	r := conditionReader{text: body, tokens: conditionToken.FindAllStringIndex(body, -1)}
	c := r.condition(0)
	r.take("then")
	switch {
	case r.take(")"):
		r.fail(Unbalanced)
	case len(r.tokens) > 0:
		r.fail(MissingJoin)
	}
	if r.fault != "" {
		return Condition{}, &ConditionError{text, r.fault}
	}
	return c, nil
}

// Holds evaluates the condition. It asks about every term, even one that cannot
// change the result, so that a misspelt term is found at once; the error joins
// those of all terms.
func (c Condition) Holds(term func(string) (bool, error)) (bool, error) {
	holds := true
	var faults []error
	for _, each := range c.clauses {
		value, err := each.holds(term)
		faults = append(faults, err)
		if each.or {
			holds = holds || value
		} else {
			holds = holds && value
		}
	}
	err := errors.Join(faults...)
	return holds && err == nil, err
}

func (c clause) holds(term func(string) (bool, error)) (value bool, err error) {
	if c.term == "" {
		value, err = c.group.Holds(term)
	} else {
		value, err = term(c.term)
	}
	return value != c.not, err
}

type conditionReader struct {
	text   string
	tokens [][]int // where those still to be read start and end
	fault  ConditionFault
}

func (r *conditionReader) fail(fault ConditionFault) {
	if r.fault == "" {
		r.fault = fault
	}
	r.tokens = nil
}

func (r *conditionReader) peek() string {
	if len(r.tokens) == 0 {
		return ""
	}
	return strings.ToLower(r.text[r.tokens[0][0]:r.tokens[0][1]])
}

func (r *conditionReader) take(token string) bool {
	if r.peek() != token {
		return false
	}
	r.tokens = r.tokens[1:]
	return true
}

func (r *conditionReader) condition(depth int) Condition {
	c := Condition{[]clause{r.clause(false, depth)}}
	for {
		or := r.take("or")
		if !or && !r.take("and") {
			return c
		}
		c.clauses = append(c.clauses, r.clause(or, depth))
	}
}

func (r *conditionReader) clause(or bool, depth int) clause {
	c := clause{or: or}
	for r.take("not") {
		c.not = !c.not
	}
	switch {
	case !r.take("("):
		c.term = r.term()
	case depth == maxConditionDepth:
		r.fail(TooComplex)
	default:
		c.group = r.condition(depth + 1)
		if r.peek() == "" || r.peek() == "then" {
			r.fail(Unbalanced)
		} else if !r.take(")") {
			r.fail(MissingJoin)
		}
	}
	return c
}

func (r *conditionReader) term() string {
	first := r.tokens
	for !endsTerm(r.peek()) {
		r.tokens = r.tokens[1:]
	}
	words := len(first) - len(r.tokens)
	if words == 0 {
		r.fail(MissingTerm)
		return ""
	}
	term := strings.TrimSuffix(r.text[first[0][0]:first[words-1][1]], ",")
	if term == "" {
		r.fail(MissingTerm)
	}
	return term
}

func endsTerm(token string) bool {
	switch token {
	case "", "(", ")", "and", "or", "not", "then":
		return true
	}
	return false
}
