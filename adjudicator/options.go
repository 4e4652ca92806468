package adjudicator

import (
	"slices"
	"sync"
)

// Option is a point on which rulebooks and judges differ.
type Option uint8

// The options. [Option.Info] describes each.
const (
	NoOption Option = iota
	OptIllegalOrder
	OptConvoyLegality
	OptSpareConvoy
	OptMissingCoast
	OptWrongCoast
	OptSupportCoast
	OptWrongLabel
	OptMultipleOrders
	OptExcessAdjustments
	OptDisbandDistance
	OptWrittenRoute
	OptAdjacentConvoy
	OptLandFallback
	OptMissingRoute
	OptConvoyDisruption
	OptParadox
	OptConvoySupportCut
	OptConvoyRetreat
	OptDislodged
	optionEnd
)

// choice is one value of one option: the option in the high bits, and the
// value's position in the table below in the low two.
type choice uint8

const (
	holdSupportable      = choice(OptIllegalOrder << 2)
	holdUnsupported      = holdSupportable + 1
	moveUnsupported      = holdSupportable + 2
	ordersMatch          = choice(OptConvoyLegality<<2) + 1
	spareLegal           = choice(OptSpareConvoy<<2) + 1
	coastRequired        = choice(OptMissingCoast<<2) + 1
	coastDefault         = choice(OptMissingCoast<<2) + 2
	coastCorrected       = choice(OptWrongCoast<<2) + 1
	supportCoastAsMove   = choice(OptSupportCoast<<2) + 1
	supportCoastIgnored  = supportCoastAsMove + 1
	labelIllegal         = choice(OptWrongLabel<<2) + 1
	allOrdersIllegal     = choice(OptMultipleOrders << 2)
	lastOrderStands      = allOrdersIllegal + 2
	lastAdjustmentsStand = choice(OptExcessAdjustments<<2) + 1
	fromHomeCenters      = choice(OptDisbandDistance<<2) + 1
	routeFollowed        = choice(OptWrittenRoute<<2) + 1
	seaByIntent          = choice(OptAdjacentConvoy << 2)
	seaToSwap            = seaByIntent + 2
	alwaysByLand         = seaByIntent + 3
	noFallback           = choice(OptLandFallback << 2)
	walkIfDisrupted      = noFallback + 2
	routeFilled          = choice(OptMissingRoute<<2) + 1
	routeRequired        = choice(OptMissingRoute<<2) + 2
	allRoutes            = choice(OptConvoyDisruption << 2)
	anyOwnRoute          = allRoutes + 2
	neededFleet          = choice(OptParadox<<2) + 1
	anyFleet             = choice(OptParadox<<2) + 2
	convoyCutsSupport    = choice(OptConvoySupportCut<<2) + 1
	convoyBarsRetreat    = choice(OptConvoyRetreat<<2) + 1
	disbandAtOnce        = choice(OptDislodged<<2) + 1
	retreatAtOnce        = choice(OptDislodged<<2) + 2
)

// OptionInfo describes an option.
type OptionInfo struct {
	Name     string        // such as "illegal_order"
	Steps    string        // the steps that it acts in, such as "1" or "1, 2"
	Issue    string        // where the DATC discusses it, such as "4.E.1"; may be empty
	Question string        // what it decides
	Values   []OptionValue // the DATC's preference first
}

// OptionValue is one answer to an option's question.
type OptionValue struct {
	Name    string
	Meaning string
}

// Options lists every option.
func Options() []Option {
	options := make([]Option, 0, optionEnd)
	for o := NoOption + 1; o < optionEnd; o++ {
		options = append(options, o)
	}
	return options
}

// String gives the option's name, and "" for NoOption.
func (o Option) String() string { return optionTable()[o].Name }

// Info describes the option.
func (o Option) Info() OptionInfo {
	info := optionTable()[o]
	info.Values = slices.Clone(info.Values)
	return info
}

var optionTable = sync.OnceValue(func() *[optionEnd]OptionInfo {
	return &[optionEnd]OptionInfo{
		OptIllegalOrder: {"illegal_order", "1", "4.E.1", "Can a unit be supported when it holds because its orders were illegal?", []OptionValue{
			{"hold", "A unit whose orders are all illegal holds, and can be supported."},
			{"hold_unsupported", "A unit whose orders are all illegal holds, and units that support it hold instead."},
			{"move_unsupported", "A unit whose orders are all illegal holds, and loses its support only if it was told to move."},
		}},
		OptConvoyLegality: {"convoy_legality", "1", "4.E.1", "What makes a move by sea legal?", []OptionValue{
			{"fleets_present", "A move by sea is legal when fleets stand where they could carry it."},
			{"orders_match", "A move by sea is legal only when fleets all the way are ordered to carry it."},
		}},
		OptSpareConvoy: {"spare_convoy", "1", "4.E.1", "May a fleet convoy when every chain through it could do without it?", []OptionValue{
			{"illegal", "A fleet that could only be a detour may not convoy."},
			{"legal", "A fleet on any chain may convoy, even as a detour."},
		}},
		OptMissingCoast: {"missing_coast", "1", "4.B.1-2", "What if a fleet is sent to split coasts and names none?", []OptionValue{
			{"only_possible", "A missing coast is filled in when the fleet can reach just one; otherwise the move is illegal."},
			{"illegal", "A move that leaves out its coast is illegal."},
			{"default", "A missing coast is the first that the fleet can reach of north, south and east."},
		}},
		OptWrongCoast: {"wrong_coast", "1", "4.B.3", "What if a fleet is sent to a coast that it cannot reach?", []OptionValue{
			{"illegal", "A move to a coast out of reach is illegal."},
			{"corrected", "A coast out of reach is changed to the one that the fleet can reach."},
		}},
		OptSupportCoast: {"support_coast", "1", "4.B.4", "Must support for a fleet's move name the coast?", []OptionValue{
			{"optional", "A support may leave out the coast, but one that it names must be the move's."},
			{"as_move", "A coast left out of a support is treated as one left out of a move; the two must then agree."},
			{"ignored", "Coasts in supports count for nothing."},
		}},
		OptWrongLabel: {"wrong_label", "1", "4.C.2, 4.C.6", "What if an order gets a unit's type or nationality wrong?", []OptionValue{
			{"ignored", "A wrong unit type or nationality is overlooked."},
			{"illegal", "A wrong unit type or nationality makes the order illegal."},
		}},
		OptMultipleOrders: {"multiple_orders", "1", "4.D.3", "What if one set gives a unit different legal orders?", []OptionValue{
			{"hold", "Different orders for one unit are all illegal."},
			{"first", "Of different orders for one unit, the first stands."},
			{"last", "Of different orders for one unit, the last stands."},
		}},
		OptExcessAdjustments: {"excess_adjustments", "1", "4.D.4-6", "Which stand of too many builds or removals, or of two builds in one centre?", []OptionValue{
			{"first", "Of too many builds or removals, the first legal ones stand."},
			{"last", "Of too many builds or removals, the last legal ones stand."},
		}},
		OptDisbandDistance: {"disband_distance", "1", "4.D.8", "Which unit goes when a removal is not ordered?", []OptionValue{
			{"owned_centers", "An unordered removal takes the unit farthest from the centres its power owns, counting land and sea alike."},
			{"home_centers", "An unordered removal takes the unit farthest from its home centres; fleets count only fleet moves."},
		}},
		OptWrittenRoute: {"written_route", "1, 2", "4.A.6", "Does a convoy route written in a move bind it?", []OptionValue{
			{"ignored", "A written route says no more than \"via convoy\"."},
			{"followed", "A written route must be a chain of fleets, and the army takes no other."},
		}},
		OptAdjacentConvoy: {"adjacent_convoy", "2", "4.A.3", "When does an army go by sea to a province that it could walk to?", []OptionValue{
			{"intent", "An army goes to a neighbour by sea when its order says so, or a fleet of its own power convoys it."},
			{"explicit", "An army goes to a neighbour by sea only when its order says so."},
			{"swap", "An army goes to a neighbour by sea only when a convoy is ordered and the unit there is coming the other way."},
			{"land", "An army always walks to a neighbour."},
		}},
		OptLandFallback: {"land_fallback", "2", "4.A.3", "Does such an army walk when its convoy is no use?", []OptionValue{
			{"none", "An army bound for a neighbour by sea never walks instead."},
			{"if_unordered", "An army bound for a neighbour by sea walks when no convoy is ordered."},
			{"if_disrupted", "An army bound for a neighbour by sea walks when no convoy is ordered, or its convoy fails."},
		}},
		OptMissingRoute: {"missing_route", "2", "4.A.6", "What if a move by sea names no route?", []OptionValue{
			{"open", "A move by sea that names no route may take any that is ordered."},
			{"filled", "A move by sea that names no route is given the shortest that is ordered, and takes no other."},
			{"illegal", "A move by sea that names no route is illegal."},
		}},
		OptConvoyDisruption: {"convoy_disruption", "3", "4.A.1", "When does a convoy with several routes fail?", []OptionValue{
			{"all_routes", "A convoy fails only when every route has lost a fleet."},
			{"any_route", "A convoy fails as soon as one route, detours aside, loses a fleet."},
			{"any_own_route", "A convoy fails as soon as one route, detours aside, loses a fleet; foreign fleets hold if the army's own can carry it."},
		}},
		OptParadox: {"paradox", "3", "4.A.2", "How are convoy paradoxes avoided?", []OptionValue{
			{"szykman", "Convoys caught in a paradox fail, and their armies have no effect."},
			{"needed_fleet", "A convoyed army cuts no support for an attack on a fleet that it cannot do without."},
			{"any_fleet", "A convoyed army cuts no support for or against a fleet on any army's route."},
		}},
		OptConvoySupportCut: {"convoy_support_cut", "3", "4.A.4", "Can an army cut, by sea, support for an attack on its own province?", []OptionValue{
			{"spared", "An army does not cut support for an attack on its own province, even by sea."},
			{"cut", "An army that comes by sea cuts even support for an attack on its own province."},
		}},
		OptConvoyRetreat: {"convoy_retreat", "4", "4.A.5", "May a unit retreat to where its attacker came from by sea?", []OptionValue{
			{"allowed", "A unit may retreat to the province that its attacker left by sea."},
			{"barred", "A unit may never retreat to the province that its attacker left."},
		}},
		OptDislodged: {"dislodged", "4", "", "What becomes of a dislodged unit?", []OptionValue{
			{"order", "A dislodged unit is given its order in a retreat phase."},
			{"disband", "A dislodged unit is destroyed."},
			{"auto", "A dislodged unit retreats at once, as near as it can to a centre of its power; units that pick one province are destroyed."},
		}},
	}
})

// Preset is a named rule set.
type Preset struct {
	Name        string
	Description string
	Rules       Rules
}

// Presets lists the built-in rule sets, the default first.
func Presets() []Preset { return slices.Clone(presetTable()) }

var presetTable = sync.OnceValue(func() []Preset {
	return []Preset{
		{"datc", "The preferences of the Diplomacy Adjudicator Test Cases 3.0.", Rules{}},
		{"1971", "The 1971 rulebook.", mustRules(`disband_distance=home_centers adjacent_convoy=swap
			land_fallback=if_disrupted convoy_disruption=any_route paradox=needed_fleet`)},
		{"1982", "The 1982 rulebook.", mustRules(`disband_distance=home_centers paradox=any_fleet`)},
		{"2000", "The 2000 rulebook.", mustRules(`disband_distance=home_centers paradox=needed_fleet`)},
		{"2023", "The 2023 rulebook.", mustRules(`paradox=needed_fleet`)},
		{"njudge", "The classic Internet judge.", mustRules(`spare_convoy=legal missing_coast=default
			support_coast=as_move wrong_label=illegal multiple_orders=last excess_adjustments=last
			disband_distance=home_centers written_route=followed missing_route=illegal
			adjacent_convoy=explicit convoy_retreat=barred`)},
		{"dptg", "The Diplomacy Player's Technical Guide.", mustRules(`illegal_order=move_unsupported
			support_coast=ignored disband_distance=home_centers adjacent_convoy=explicit
			convoy_disruption=any_own_route convoy_support_cut=cut`)},
		{"strict", "The reading of the article \"Processing Phases of a Perfect Adjudication Engine\".",
			mustRules(`illegal_order=hold_unsupported convoy_legality=orders_match spare_convoy=legal written_route=followed`)},
	}
})
