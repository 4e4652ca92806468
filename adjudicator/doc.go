// Package adjudicator rules on phases of the board game Diplomacy, on any board
// and under any of the published rulebooks. It is pure: no clock, no
// randomness, no input or output.
//
// [Adjudicate] takes a [Position], [Rules] and orders as they were written, and
// gives a [Result]: one [Ruling] for each order, and the position that follows.
// It runs four steps, which can also be called one at a time:
//
//  1. [MakeLegal] gives every unit exactly one legal order.
//  2. [SettleConvoys] decides which armies go by sea, and by which routes.
//  3. [Resolve] finds which orders succeed.
//  4. [Conclude] deals with dislodged units and opens the next phase.
//
// Rewrites and outcomes carry their causes as values, and leave the wording to
// the caller. A [Workspace] does the same work without allocating.
//
// The zero [Province], [Power], [Coast] and [UnitType] all mean "none", and the
// zero [Rules] are the preferences of the Diplomacy Adjudicator Test Cases
// (DATC) 3.0, whose section numbers the comments cite.
package adjudicator
