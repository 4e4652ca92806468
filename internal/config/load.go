package config

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Load reads a configuration file. With no name it reads [DefaultFile], and
// where that is absent gives the built-in defaults.
func Load(file string) (*Config, error) {
	named := file != ""
	if !named {
		file = DefaultFile
	}
	text, err := os.ReadFile(file)
	switch {
	case err == nil:
	case !errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("the configuration: %w", err)
	case named:
		return nil, fmt.Errorf(`there is no configuration file %s; "judge init" writes one`, file)
	default:
		return Parse(nil, "")
	}
	return Parse(text, file)
}

// Parse reads the text of a file. Paths in it are relative to that file.
func Parse(text []byte, file string) (*Config, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	c := defaults()
	if err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(c); err != nil {
		return nil, explain(err, file)
	}
	dir, err := filepath.Abs(filepath.Dir(file))
	if err != nil {
		return nil, err
	}
	c.File = file
	if err := c.settle(dir); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return c, nil
}

// explain gives each fault of the decoder its line and key.
func explain(err error, file string) error {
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
	if key := fault.Key(); len(key) > 0 {
		cause = strings.Join(key, ".") + ": " + cause
	}
	return fmt.Errorf("%s:%d: %s", file, line, cause)
}

func hint(key toml.Key) string { return "" }

func lower(s string) string { return strings.ToLower(strings.TrimSpace(s)) }

func sortedNames[V any](m map[string]V) string {
	return strings.Join(slices.Sorted(maps.Keys(m)), ", ")
}
