package play

// Patterns lists the routes.
func Patterns() (patterns []string) {
	for _, r := range routes() {
		patterns = append(patterns, r.pattern)
	}
	return patterns
}
