package record

import (
	"time"

	"pbem.example/judge/internal/movemaker"
)

// ProposalKind is what a [Proposal] asks for.
type ProposalKind string

// The kinds of proposal.
const (
	ExtensionProposal ProposalKind = "extension"
	PauseProposal     ProposalKind = "pause"
	ResumeProposal    ProposalKind = "resume"
	DrawProposal      ProposalKind = "draw"
)

// A Proposal is put to the players, and is open until its phase ends.
type Proposal struct {
	// ID is a digest of its terms and occasion, so that after a restore a vote counts
	// for the same proposal or for none.
	ID   uint32       `json:"id"`
	Kind ProposalKind `json:"kind"`
	// Deadline is that of an extension, and Draw lists the seats of a draw.
	Deadline time.Time            `json:"deadline,omitzero"`
	Draw     []movemaker.SeatName `json:"draw,omitempty"`
	// Agreed is secret. The votes for a draw are on the seats' desks instead.
	Agreed []MemberID `json:"agreed,omitempty"`
}
