//go:build !unix

package tempfile

import (
	"io/fs"
	"os"
)

// copyOwner has nothing to do where a file takes its folder's permissions.
func copyOwner(*os.File, fs.FileInfo) error { return nil }
