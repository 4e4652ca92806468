package mancala

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pbem.example/judge/internal/smallgame"
)

var (
	pitWord  = regexp.MustCompile(`^(?:pit|hole|house|cup|number|no|nr|sow)\.?$`)
	figure   = regexp.MustCompile(`^(?:pit-?|p)?([1-9]?\d)(?:st|nd|rd|th)?(\??)$`)
	lettered = regexp.MustCompile(`\bpit [a-j]$`)
)

func moveOf(pit int) smallgame.Move { return smallgame.Move("pit " + strconv.Itoa(pit+1)) }

// pitOf is the inverse of moveOf, and gives -1 for the empty move.
func pitOf(move smallgame.Move) int {
	number, _ := strconv.Atoi(strings.TrimPrefix(string(move), "pit "))
	return number - 1
}

// findMoves finds the pits named in a clause.
func findMoves(clause string) (moves []smallgame.Move, rest string) {
	words := strings.Fields(clause)
	named := slices.ContainsFunc(words, pitWord.MatchString)
	// "Good one" and "First, ..." name no pit.
	alone := len(words) == 1 || len(words) == 2 && words[1] == "please"
	var left []string
	for _, word := range words {
		m := figure.FindStringSubmatch(word)
		switch number := numberNamed(word); {
		case m != nil:
			number, _ = strconv.Atoi(m[1])
			if number > 2*maxPits && !named { // a telephone or a house
				return nil, clause
			}
			moves, left = append(moves, moveOf(number-1)), append(left, m[2])
		case number > 0 && (named || alone && !ordinal(word)):
			moves = append(moves, moveOf(number-1))
		case !pitWord.MatchString(word):
			left = append(left, word)
		}
	}
	if lettered.MatchString(clause) {
		moves = append(moves, "")
	}
	return moves, strings.Join(left, " ")
}

func numberNamed(word string) int {
	names := []string{
		"one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
		"first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
	}
	if i := slices.Index(names, word); i >= 0 {
		return i%10 + 1
	}
	return 0
}

func ordinal(word string) bool {
	return word == "first" || strings.HasSuffix(word, "d") || strings.HasSuffix(word, "th")
}
