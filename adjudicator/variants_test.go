package adjudicator

import "testing"

func TestBuiltInBoardsOpenInValidPositions(t *testing.T) {
	for _, b := range Boards() {
		if err := b.Start().Validate(); err != nil {
			t.Errorf("%s: %v", b.Name(), err)
		}
	}
}
