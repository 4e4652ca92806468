package archive

import "time"

// A moment is a time in the game's zone, which prints as people read it.
type moment time.Time

func (m moment) String() string { return time.Time(m).Format("Mon 2 Jan 2006, 15:04 MST") }

// ISO is for the datetime attribute.
func (m moment) ISO() string { return time.Time(m).Format(time.RFC3339) }

// IsZero reports whether there is no such time.
func (m moment) IsZero() bool { return time.Time(m).IsZero() }

// Year is for operators' templates.
func (m moment) Year() int { return time.Time(m).Year() }

// MarshalJSON gives RFC 3339.
func (m moment) MarshalJSON() ([]byte, error) { return time.Time(m).MarshalJSON() }
