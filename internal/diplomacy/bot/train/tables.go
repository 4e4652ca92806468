package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"reflect"
	"strings"

	"pbem.example/judge/internal/diplomacy/bot/habit"
	"pbem.example/judge/internal/diplomacy/bot/value"
)

// tables is a struct of arrays of float32.
type tables interface{ habit.Tables | value.Tables }

// entries numbers every entry of some tables, so that they can be learnt as one vector.
type entries struct {
	all    []*float32
	table  []string // the name of each one's table
	number map[*float32]uint16
}

func listEntries[T tables](t *T) *entries {
	e := &entries{number: map[*float32]uint16{}}
	var visit func(string, reflect.Value)
	visit = func(table string, v reflect.Value) {
		if entry, ok := reflect.TypeAssert[*float32](v.Addr()); ok {
			e.number[entry] = uint16(len(e.all))
			e.all, e.table = append(e.all, entry), append(e.table, table)
			return
		}
		for i := range v.Len() {
			visit(table, v.Index(i))
		}
	}
	for field, v := range reflect.ValueOf(t).Elem().Fields() {
		visit(field.Name, v)
	}
	return e
}

func (e *entries) numbers(used []*float32) []uint16 {
	numbers := make([]uint16, len(used))
	for i, entry := range used {
		numbers[i] = e.number[entry]
	}
	return numbers
}

// set stores a vector in the tables.
func (e *entries) set(vector []float64) {
	for i, entry := range e.all {
		*entry = rounded(vector[i])
	}
}

// rounded keeps three decimals. Adding 0 turns -0 into 0.
func rounded(x float64) float32 { return float32(math.Round(x*1000)/1000 + 0) }

func sum(vector []float64, numbers []uint16) (total float64) {
	for _, n := range numbers {
		total += vector[n]
	}
	return total
}

// write stores tables as JSON, each on a line.
func write[T tables](path string, t *T) error {
	text, err := json.Marshal(t)
	if err != nil {
		return err
	}
	lines := strings.ReplaceAll(string(text), `,"`, ",\n\"")
	if err := os.WriteFile(path, []byte(lines+"\n"), 0o600); err != nil {
		return fmt.Errorf("storing the tables: %w", err)
	}
	return nil
}
