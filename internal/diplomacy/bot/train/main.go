// Train learns the computer player's tables, and writes them where the packages
// habit and value embed them. From the project's root:
//
//	go run ./internal/diplomacy/bot/train -people games.jsonl
//
// It learns habits from people's games if it is given any, and then values from
// games of the player against itself. The same flags give the same tables.
package main

import (
	"flag"
	"log"
	"path/filepath"

	"pbem.example/judge/internal/diplomacy/bot/habit"
	"pbem.example/judge/internal/diplomacy/bot/value"
)

func main() {
	people := flag.String("people", "", "a file of people's games, a phase to a line; without it the habits stay as they are")
	folder := flag.String("out", "internal/diplomacy/bot", "the folder that holds habit/ and value/")
	var c course
	flag.IntVar(&c.generations, "generations", 13, "how often to play and learn; 0 leaves the values as they are")
	flag.IntVar(&c.games, "games", 240, "the games of each generation")
	flag.IntVar(&c.years, "years", 12, "the most years of each game")
	flag.Uint64Var(&c.seed, "seed", 1, "the seed of the games")
	flag.Parse()
	if err := run(*people, *folder, c); err != nil {
		log.Fatal(err)
	}
}

func run(people, folder string, c course) error {
	habits := habit.Learnt()
	if people != "" {
		choices, err := readChoices(people)
		if err != nil {
			return err
		}
		habits = learnHabits(choices)
		if err := write(filepath.Join(folder, "habit", "tables.json"), habits); err != nil {
			return err
		}
	}
	return c.learnValues(habits, func(values *value.Tables) error {
		return write(filepath.Join(folder, "value", "tables.json"), values)
	})
}
