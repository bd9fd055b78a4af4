package run

import (
	"bytes"
	"encoding/json"

	"github.com/tidwall/gjson"
)

// Relayed is an Event for a reader that only passes its generation on. Generations are most of what a run stores, and
// this way they also keep the fields of a newer worker.
type Relayed struct {
	Event
	// Generation hides the event's own, which stays nil.
	Generation *GenerationLine `json:"generation"`
}

// GenerationLine is a Generation that is still encoded.
type GenerationLine struct {
	ID, AttemptID string
	// JSON has no line break.
	JSON []byte
}

// UnmarshalJSON implements json.Unmarshaler.
func (g *GenerationLine) UnmarshalJSON(data []byte) error {
	g.ID, g.AttemptID = gjson.GetBytes(data, "generation_id").Str, gjson.GetBytes(data, "attempt_id").Str
	line := bytes.NewBuffer(make([]byte, 0, len(data)+len("\n")))
	if bytes.IndexByte(data, '\n') < 0 {
		line.Write(data)
	} else if err := json.Compact(line, data); err != nil {
		return err
	}
	g.JSON = line.Bytes()
	return nil
}
