package game

import (
	"slices"
	"time"

	"pbem.example/judge/internal/record"
	"pbem.example/judge/internal/slice"
	"pbem.example/judge/internal/wording"
)

// SetPassword sets the member's password.
func (a *Actor) SetPassword(password record.Hash) (Report, error) {
	if err := a.May(Members); err != nil {
		return nil, err
	}
	a.For.Password = password
	return a.report("password.changed", wording.Facts{}), nil
}

// SetAddresses replaces the addresses on file.
func (a *Actor) SetAddresses(addresses []record.Address) (Report, error) {
	if err := a.May(Members); err != nil {
		return nil, err
	}
	m := a.For
	former := slice.Filter(slices.Concat(m.Former, m.Addresses), func(a record.Address) bool { return !slices.Contains(addresses, a) })
	if len(addresses) > maxAddresses || len(former) > 10*maxAddresses {
		return a.refuse(TooManyAddresses, wording.Facts{Limit: maxAddresses})
	}
	// One address never has two places in a game. The refusal names no seat.
	for _, other := range a.Game.Record.Members {
		counts := other != m && (!other.Left || other.Sighted || other.Since != "" && other.Seat != m.Seat)
		if counts && slices.ContainsFunc(addresses, other.Had) {
			return a.refuse(AddressInUse, wording.Facts{})
		}
	}
	m.Addresses, m.Former, m.Bounced = addresses, former, time.Time{}
	return a.report("address.changed", wording.Facts{Names: slice.Strings(addresses)}), nil
}

// ResetKey voids the member's keys, and drops their held mail.
func (a *Actor) ResetKey() (Report, error) {
	if err := a.May(Members); err != nil {
		return nil, err
	}
	a.Game.VoidKeys(a.For)
	a.Game.dropHeldOf(a.For)
	return a.report("key.reset", wording.Facts{}), nil
}

// VoidKeys voids the keys in all the mail that a member has had.
func (*Game) VoidKeys(m *record.Member) { m.Epoch++ }

// SetOwnZone sets the zone in which the member reads and writes times.
func (a *Actor) SetOwnZone(zone *time.Location) (Report, error) {
	if err := a.May(Members); err != nil {
		return nil, err
	}
	a.For.Zone = record.Zone(zone.String())
	return a.report("zone.own", wording.Facts{Text: zone.String(), When: wording.Time(a.Game.tx.Now.Truncate(time.Minute), zone)}), nil
}

// SetTextOnly says whether the member's results come without HTML and a map.
func (a *Actor) SetTextOnly(textOnly bool) (Report, error) {
	if err := a.May(Members); err != nil {
		return nil, err
	}
	a.For.TextOnly = textOnly
	return a.report("format", wording.Facts{Yes: textOnly}), nil
}
