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
	text, err := readText(file)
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
	c := defaults()
	if err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(c); err != nil {
		return nil, explain(err, file, string(text))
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

func lower(s string) string { return strings.ToLower(strings.TrimSpace(s)) }

func sortedNames[V any](m map[string]V) string {
	return strings.Join(slices.Sorted(maps.Keys(m)), ", ")
}

// readText reads a file as editors save it, with or without a byte order mark.
func readText(file string) ([]byte, error) {
	text, err := os.ReadFile(file)
	if err == nil {
		text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	}
	return text, err
}
