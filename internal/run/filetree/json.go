package filetree

import (
	"encoding/json"
	"fmt"
	"unicode/utf8"

	fastjson "github.com/segmentio/encoding/json"
)

// binaryFile carries content that a JSON string would corrupt.
type binaryFile struct {
	Base64 []byte `json:"base64"`
}

// MarshalJSON writes text files as strings, so that stored trees can be read and searched as they are.
func (t Tree) MarshalJSON() ([]byte, error) {
	files := make(map[string]any, len(t))
	for path, content := range t {
		if utf8.Valid(content) {
			files[path] = string(content)
		} else {
			files[path] = binaryFile{content}
		}
	}
	return json.Marshal(files)
}

// UnmarshalJSON reads what MarshalJSON wrote, and refuses a path that would leave the tree.
func (t *Tree) UnmarshalJSON(data []byte) error {
	files := map[string]json.RawMessage{} // Given none, the library would make a large one.
	if err := fastjson.Unmarshal(data, &files); err != nil {
		return err
	}
	tree := make(Tree, len(files))
	for path, raw := range files {
		if err := CheckPath(path); err != nil {
			return err
		}
		content, err := decodeFile(raw)
		if err != nil {
			return fmt.Errorf("file %s: %w", path, err)
		}
		tree[path] = content
	}
	*t = tree
	return nil
}

func decodeFile(raw json.RawMessage) ([]byte, error) {
	if raw[0] == '"' {
		var text string
		err := fastjson.Unmarshal(raw, &text)
		return []byte(text), err
	}
	var binary binaryFile
	err := fastjson.Unmarshal(raw, &binary)
	return binary.Base64, err
}
