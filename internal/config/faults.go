package config

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/pelletier/go-toml/v2"
)

var unquoted = regexp.MustCompile(`^\s*([\w.]+)\s*=\s*[\w/.]`)

// explain gives each fault of the decoder its line and key.
func explain(err error, file, text string) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		var all []error
		for _, each := range unknown.Errors {
			line, _ := each.Position()
			all = append(all, fmt.Errorf("%s:%d: unknown key %q%s", file, line, strings.Join(each.Key(), "."), hint(each.Key())))
		}
		return errors.Join(all...)
	}
	fault, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return fmt.Errorf("%s: %w", file, err)
	}
	line, _ := fault.Position()
	cause := strings.TrimPrefix(fault.Error(), "toml: ")
	switch {
	case strings.Contains(cause, "type []string"):
		cause = `write a list in brackets, like ["one", "two"]`
	case strings.Contains(cause, "type string"):
		cause = "write text in quotes"
	case strings.Contains(cause, "type int"):
		cause = "write a whole number, without quotes"
	}
	if key := fault.Key(); len(key) > 0 {
		cause = strings.Join(key, ".") + ": " + cause
	}
	lines := strings.Split(text, "\n")
	written := lines[min(max(line, 1), len(lines))-1]
	if key := unquoted.FindStringSubmatch(written); key != nil && len(fault.Key()) == 0 {
		cause = key[1] + ": write text in quotes"
	}
	// What is copied from a web page or a word processor looks right and is not.
	if strings.ContainsAny(written, "\u00a0“”‘’") {
		cause += "; the line has a no-break space or curly quotes, so type it afresh"
	}
	return fmt.Errorf("%s:%d: %s", file, line, cause)
}

// hint suggests the key that was meant: one spelled nearly alike, or the same
// one in another table, since a key belongs to the last table named above it.
func hint(key toml.Key) string {
	written, name := lower(strings.Join(key, ".")), lower(key[len(key)-1])
	if slices.Contains([]string{"password", "client_secret", "refresh_token"}, name) {
		return fmt.Sprintf("; secrets stay out of this file, so use %s_file", name)
	}
	keys := keysOf(reflect.TypeFor[Config](), "")
	nearest := slices.MinFunc(keys, func(a, b string) int {
		return levenshtein.ComputeDistance(a, written) - levenshtein.ComputeDistance(b, written)
	})
	if levenshtein.ComputeDistance(nearest, written) <= 2 {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	if slices.Contains(keys, name) {
		return "; it belongs above the first [table]"
	}
	for _, known := range keys {
		if table, ok := strings.CutSuffix(known, "."+name); ok {
			return fmt.Sprintf("; is the line [%s] missing above it?", table)
		}
	}
	return ""
}

// keysOf lists the dotted keys of a table.
func keysOf(table reflect.Type, prefix string) (keys []string) {
	if table.Kind() == reflect.Pointer {
		table = table.Elem()
	}
	if table.Kind() != reflect.Struct {
		return nil
	}
	for _, field := range reflect.VisibleFields(table) {
		if name := field.Tag.Get("toml"); name != "" && name != "-" {
			keys = append(append(keys, prefix+name), keysOf(field.Type, prefix+name+".")...)
		}
	}
	return keys
}
