package sandbox

import (
	"fmt"

	"golang.org/x/sys/unix"
)

// marks describes what its owner can change about a folder, beside its entries and times. It gives "" if it cannot.
func marks(folder string) string {
	fd, err := unix.Open(folder, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err != nil {
		return ""
	}
	defer unix.Close(fd)
	var stat unix.Stat_t
	if unix.Fstat(fd, &stat) != nil {
		return ""
	}
	// A file system without flags or attributes fails these calls the same way every time.
	flags, _ := unix.IoctlGetUint32(fd, unix.FS_IOC_GETFLAGS)
	attributeBytes, _ := unix.Flistxattr(fd, nil)
	return fmt.Sprint(stat.Ino, stat.Mode, stat.Gid, stat.Size, flags, attributeBytes)
}
