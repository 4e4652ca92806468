package adjudicator

// Reason is why an order was rewritten.
type Reason uint8

// The reasons. "By" is the order in [Rewrite.By].
const (
	NoReason Reason = iota

	// Faults of any order.
	NoSuchUnit       // no unit stands there
	ForeignUnit      // the unit is another power's
	Unreadable       // a unit was named, then nonsense
	WrongPhase       // this phase takes no such order
	WrongType        // an army was called a fleet, or a fleet an army
	WrongNationality // a unit was given the wrong nationality
	Conflicting      // the unit has another, different legal order, By

	// Faults of moves and retreats.
	OwnProvince     // the unit is there already
	ArmyAtSea       // an army cannot go to sea
	FleetInland     // a fleet cannot go, or be built, inland
	NotAdjacent     // the destination is out of reach, and no convoy could help
	NoChain         // no chain of fleets stands between the two coasts
	FleetByConvoy   // a fleet cannot be convoyed
	BrokenRoute     // the written route is no chain of fleets
	MissingCoast    // a fleet's destination or build needs a coast
	WrongCoast      // the coast named is out of reach
	RouteNotOrdered // no chain of fleets was ordered to convoy the move
	RouteNotWritten // the move by sea names no route
	NotDislodged    // only dislodged units take orders in a retreat phase
	RetreatBarred   // the province is occupied, saw a standoff, or is where the attack came from
	RetreatByConvoy // a retreat cannot be convoyed

	// Faults of supports and convoys.
	NoTarget          // no unit stands where the one to be supported or convoyed should
	SupportsItself    // a unit cannot support itself
	SupportOutOfReach // the supporter could not move to the province itself
	ImpossibleMove    // the move supported or convoyed cannot be made
	ThroughSupporter  // the move supported could only be convoyed by the supporter
	CannotConvoy      // only a fleet at sea can convoy
	OffChain          // the fleet is on no chain between the two coasts
	SpareFleet        // every chain through the fleet can do without it

	// Faults of adjustments.
	NoBuildsOwed   // the power has no builds
	NoRemovalsOwed // the power owes no removals
	NotACenter     // the province is no supply centre
	NotAHomeCenter // the centre is not one of the power's home centres
	CenterNotOwned // the power does not own the centre
	CenterOccupied // a unit stands in the centre
	MissingType    // a build on a coast must say army or fleet
	TooMany        // other orders use up the builds or removals
	SiteTaken      // another build, By, stands in that centre

	// Rewrites of orders that are not illegal.
	LabelCorrected    // a wrong unit type or nationality was ignored
	CoastSupplied     // the missing coast was written in
	CoastCorrected    // the coast was changed to the one in reach
	CoastDropped      // the coast of a support was dropped
	RouteIgnored      // the written route only means "via convoy"
	Repeated          // it says the same as By, which stands
	Superseded        // a different order, By, stands
	HoldUnsupportable // the unit supported had only illegal orders, such as By
	MoveStruckOut     // the move it served, By, was struck out
	SentBySea         // the army goes to its neighbour by sea, because of By
	SentByLand        // the army goes to its neighbour by land, though it asked for a convoy
	NoRouteSoWalks    // no route was ordered, so the army walks
	DisruptedSoWalks  // its convoy failed, so the army walks
	ArmyWalks         // the army it would convoy, By, goes by land
	RouteFilled       // the shortest route was written in
	OwnFleetsSuffice  // the own fleets of the army, By, make a route without this one
	Unordered         // the judge supplied a hold or disbandment for a unit without orders
	Farthest          // the judge supplied the removal of the farthest unit
)

// String gives the constant's name in lower case, such as "no_such_unit".
func (r Reason) String() string {
	return nameOf(r,
		"none", "no_such_unit", "foreign_unit", "unreadable", "wrong_phase",
		"wrong_type", "wrong_nationality", "conflicting", "own_province", "army_at_sea",
		"fleet_inland", "not_adjacent", "no_chain", "fleet_by_convoy", "broken_route",
		"missing_coast", "wrong_coast", "route_not_ordered", "route_not_written", "not_dislodged",
		"retreat_barred", "retreat_by_convoy", "no_target", "supports_itself", "support_out_of_reach",
		"impossible_move", "through_supporter", "cannot_convoy", "off_chain", "spare_fleet",
		"no_builds_owed", "no_removals_owed", "not_a_center", "not_a_home_center", "center_not_owned",
		"center_occupied", "missing_type", "too_many", "site_taken", "label_corrected",
		"coast_supplied", "coast_corrected", "coast_dropped", "route_ignored", "repeated",
		"superseded", "hold_unsupportable", "move_struck_out", "sent_by_sea", "sent_by_land",
		"no_route_so_walks", "disrupted_so_walks", "army_walks", "route_filled", "own_fleets_suffice",
		"unordered", "farthest",
	)
}
