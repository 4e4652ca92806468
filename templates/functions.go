package templates

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"text/template"
	"unicode"
	"unicode/utf8"
)

// functions take reflect.Values so that they serve every kind of string.
func functions() template.FuncMap {
	onText := func(f func(string) string) func(reflect.Value) string {
		return func(v reflect.Value) string { return f(fmt.Sprint(v)) }
	}
	return template.FuncMap{
		"list":    func(v reflect.Value) string { return series(items(v), " and ") },
		"either":  func(v reflect.Value) string { return series(items(v), " or ") },
		"join":    func(v reflect.Value, between string) string { return strings.Join(items(v), between) },
		"plural":  plural,
		"count":   func(n int, one, many string) string { return strconv.Itoa(n) + " " + plural(n, one, many) },
		"spell":   spell,
		"lines":   func(text string) []string { return strings.Split(text, "\n") },
		"capital": onText(capital),
		"upper":   onText(strings.ToUpper),
		"lower":   onText(strings.ToLower),
		"owns":    onText(owns),
		"pad":     func(width int, v reflect.Value) string { return fmt.Sprintf("%-*v", width, v) },
	}
}

func items(slice reflect.Value) []string {
	words := make([]string, slice.Len())
	for i := range words {
		words[i] = fmt.Sprint(slice.Index(i))
	}
	return words
}

func series(words []string, last string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + last + words[len(words)-1]
}

func plural(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

func spell(n int) string {
	words := [...]string{"no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"}
	if n < 0 || n >= len(words) {
		return strconv.Itoa(n)
	}
	return words[n]
}

func capital(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	if size == 0 {
		return s
	}
	return string(unicode.ToUpper(first)) + s[size:]
}

func owns(name string) string {
	if strings.HasSuffix(name, "s") {
		return name + "'"
	}
	return name + "'s"
}
