// Package slice has the operations on slices that the standard library lacks.
package slice

import "slices"

// Filter returns a new slice of the elements to keep.
func Filter[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(each T) bool { return !keep(each) })
}

// Map returns what a function makes of each element. The result is never nil.
func Map[T, U any](all []T, of func(T) U) []U {
	out := make([]U, len(all))
	for i, each := range all {
		out[i] = of(each)
	}
	return out
}

// Strings converts names of any kind to plain strings.
func Strings[S ~string](all []S) []string { return Map(all, func(s S) string { return string(s) }) }
