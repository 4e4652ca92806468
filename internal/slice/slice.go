// Package slice has the two operations on slices that the standard library lacks.
package slice

import "slices"

// Filter returns a new slice of the elements to keep.
func Filter[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(each T) bool { return !keep(each) })
}

// Strings converts names of any kind to plain strings.
func Strings[S ~string](all []S) []string {
	out := make([]string, len(all))
	for i, each := range all {
		out[i] = string(each)
	}
	return out
}
