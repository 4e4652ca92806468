//go:build unix

package tempfile

import (
	"io/fs"
	"os"
	"syscall"
)

func copyOwner(file *os.File, model fs.FileInfo) error {
	owner := model.Sys().(*syscall.Stat_t)
	return file.Chown(int(owner.Uid), int(owner.Gid))
}
