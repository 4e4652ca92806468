package main

import (
	"math"

	"pbem.example/judge/internal/diplomacy/picture/europe"
	"pbem.example/judge/internal/diplomacy/picture/ink"
)

// enlargement enlarges a crowded part of the map at the cost of what lies around it.
type enlargement struct {
	lon, lat float64
	reach    ink.Point // in degrees of a great circle
	gain     ink.Point // the extra scale at its middle; under 2, or the map would fold
}

// project returns where a place lies on the map. A true projection would leave
// Belgium smaller than a unit and give Russia a third of the sheet, so the
// conic is seen through lenses, the smallest first.
func project(lon, lat float64) ink.Point {
	p := conic(lon, lat)
	for _, l := range []enlargement{
		{5, 51.3, ink.Pt(3.5, 3), ink.Pt(0.28, 0.25)},    // the Low Countries
		{-2.8, 54, ink.Pt(4, 5.5), ink.Pt(0.50, 0.18)},   // Britain
		{13, 42.5, ink.Pt(4, 4), ink.Pt(0.22, 0.14)},     // Italy
		{22, 42, ink.Pt(4, 4), ink.Pt(0.15, 0.08)},       // the Balkans
		{10, 56.8, ink.Pt(3, 3), ink.Pt(0.30, 0.22)},     // Denmark
		{32, 39.5, ink.Pt(6, 4), ink.Pt(0.15, 0.22)},     // Turkey
		{-8, 40, ink.Pt(3, 5), ink.Pt(0.35, 0)},          // Portugal
		{11.5, 48.5, ink.Pt(17, 13), ink.Pt(0.52, 0.62)}, // the middle of the board
	} {
		d := p.Sub(conic(l.lon, l.lat))
		reaches := ink.Pt(d.X/l.reach.X, d.Y/l.reach.Y)
		strength := math.Pow(1+reaches.Dot(reaches), -1.5)
		p = p.Add(ink.Pt(d.X*l.gain.X, d.Y*l.gain.Y).Mul(strength))
	}
	const west, east, north, south = -22.9, 24.6, -25.0, 17.7
	return ink.Pt((p.X-west)/(east-west)*europe.Width, (p.Y-north)/(south-north)*europe.Height)
}

// conic is an equidistant conic projection about 14°E 49°N, in degrees of a great
// circle. Its cone is flatter than the tangent one, to keep north nearly up.
func conic(lon, lat float64) ink.Point {
	const cone, apex = 0.62, 60.5
	p := ink.Polar(apex-(lat-49), math.Pi/2-cone*(lon-14)*math.Pi/180)
	return ink.Pt(p.X, p.Y-apex)
}
