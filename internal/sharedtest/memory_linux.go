package sharedtest

import "syscall"

// memoryFolder names a file system in memory that has ample room, or none. A container's
// is often 64 MB.
func memoryFolder() string {
	const folder, room = "/dev/shm", 2 << 30
	var fs syscall.Statfs_t
	if syscall.Statfs(folder, &fs) != nil || fs.Bavail*uint64(fs.Bsize) < room {
		return ""
	}
	return folder
}
