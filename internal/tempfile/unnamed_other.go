//go:build !linux

package tempfile

import (
	"errors"
	"os"
)

func openUnnamed(string) (*os.File, error) { return nil, errors.ErrUnsupported }
func unnamedPath(*os.File) string          { return "" }
func giveName(*os.File, string) error      { return errors.ErrUnsupported }
