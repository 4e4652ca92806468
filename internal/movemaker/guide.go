package movemaker

// A Guide is a [Position] that can help a seat with a text in which it read no order.
type Guide interface {
	// Guide files nothing. Lately are the units that were last spoken of, each as in
	// [Offer.Unit], and asked the offers that the text may answer.
	Guide(seat SeatName, onFile Orders, text string, lately []string, asked []Offer) (Guidance, error)
}

// Guidance is empty for a text that names nothing of the game.
type Guidance struct {
	// Facts has a paragraph for each thing that the text names.
	Facts []string
	// Offers are the orders that it may have meant.
	Offers []Offer
	// Amends is the unit whose order, on file or offered, the text changes in one part.
	Amends string
	// Places are all that the text names, each as in [Offer.Unit].
	Places []string
}
