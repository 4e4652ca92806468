package movemaker

// A Teacher is a [Movemaker] whose game is a course for one person, in its first
// seat. Each phase is a lesson, and orders are complete once they solve it. Its one
// variant is not offered for other games.
type Teacher interface {
	Movemaker
	// Lesson sets the task of a position.
	Lesson(State) (Lesson, error)
	// Sequel names the practice game that follows the last lesson.
	Sequel() (variant string, seat SeatName)
}

// A Lesson is one task of a course.
type Lesson struct {
	Title string // in lower case: "support"
	Text  string // paragraphs, which end with the task
}

// Teacher returns the movemaker of the course, if the shelf has one.
func (s Shelf) Teacher() (Teacher, bool) {
	for _, maker := range s {
		if teacher, ok := maker.(Teacher); ok {
			return teacher, true
		}
	}
	return nil, false
}

// offered lists the variants of which a game can be made.
func offered(maker Movemaker) []Variant {
	if _, ok := maker.(Teacher); ok {
		return nil
	}
	return maker.Variants()
}
