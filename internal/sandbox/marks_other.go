//go:build !linux

package sandbox

// marks gives "", which stands for unknown, so that no folder is used twice.
func marks(string) string { return "" }
