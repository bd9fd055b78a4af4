package sandbox

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"syscall"
)

// ErrTooLarge marks a file that ReadFile refuses for its size.
var ErrTooLarge = errors.New("over the limit")

// ReadFile reads what untrusted code left in a folder. It follows no link out of the folder, and refuses pipes, devices
// and files over limit bytes. An error that is the machine's doing is a *run.Fault.
func ReadFile(folder, name string, limit int64) (_ []byte, err error) {
	defer func() {
		if errno, _ := errors.AsType[syscall.Errno](err); slices.Contains([]syscall.Errno{syscall.EMFILE, syscall.ENFILE, syscall.ENOMEM, syscall.EIO}, errno) {
			err = fault(err)
		}
	}()
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	file, err := root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", name)
	}
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if err == nil && int64(len(data)) > limit {
		return nil, fmt.Errorf("%s is %w of %s", name, ErrTooLarge, size(limit))
	}
	return data, err
}

// RemoveAll removes a folder that untrusted code wrote to, and in which it may have taken permissions away.
func RemoveAll(folder string) error {
	if os.RemoveAll(folder) == nil {
		return nil
	}
	_ = os.Chmod(folder, 0o700)
	if root, err := os.OpenRoot(folder); err == nil {
		defer root.Close()
		_ = fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() {
				_ = root.Chmod(name, 0o700)
			}
			return nil
		})
	}
	return os.RemoveAll(folder)
}
