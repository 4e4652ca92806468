package record

import (
	"time"

	"pbem.example/judge/store"
)

// The topics of signing in on the web. A [Pass] is filed under the hash of its
// token, so a copy of the database signs nobody in.
const (
	LinkTopic    store.Topic = "link"    // the Pass of a mailed link
	SessionTopic store.Topic = "session" // the Pass of a device
	// SignOutTopic counts how often all of an address's passes were ended.
	SignOutTopic store.Topic = "signout"
)

// A Pass shows that its bearer reads an address.
type Pass struct {
	Address Address   `json:"address"`
	Until   time.Time `json:"until"`
	// SignOuts is the address's count when the pass was made. It is void under any other.
	SignOuts int `json:"sign_outs,omitempty"`
	// Game is where a link leads after signing in, if anywhere.
	Game string `json:"game,omitempty"`
}
