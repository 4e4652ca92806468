// Command generate makes europe.json from Natural Earth's coastline and borders.txt.
//
// It paints the land on a fine grid, lets each province spread to its borders,
// traces the lines between them, and finds room for every unit, centre and name.
// The comment on package europe says how to run it.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"

	"pbem.example/judge/internal/diplomacy/picture/europe"
)

const credit = "Coastline made with Natural Earth (public domain), from world-atlas 2.0.2. Written by ./generate: do not edit."

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: generate land-50m.json europe.json")
		os.Exit(2)
	}
	if err := generate(os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, "generate:", err)
		os.Exit(1)
	}
}

func generate(source, target string) error {
	plan, err := readPlan(bordersFile)
	if err != nil {
		return err
	}
	file, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	coast, err := readCoast(file)
	if err != nil {
		return err
	}
	land := landCells(coast, plan.earthworks)
	regions, err := divide(plan, land)
	if err != nil {
		return err
	}
	place(plan.provinces, regions, land)
	for i, canal := range plan.canals {
		plan.canals[i] = dig(canal, land)
	}
	out, err := json.Marshal(europe.Map{Credit: credit, Provinces: plan.provinces, Arcs: trace(regions), Canals: plan.canals})
	if err != nil {
		return err
	}
	// One province or arc to a line, so that a change shows in a diff.
	for _, opening := range []string{`{"Code"`, `{"Left"`} {
		out = bytes.ReplaceAll(out, []byte(opening), []byte("\n"+opening))
	}
	return os.WriteFile(target, append(out, '\n'), 0o644)
}
