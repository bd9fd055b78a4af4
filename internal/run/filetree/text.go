package filetree

import (
	"bytes"
	"unicode/utf8"
)

// IsText reports whether a file holds text.
func IsText(content []byte) bool {
	return utf8.Valid(content) && bytes.IndexByte(content, 0) < 0
}
