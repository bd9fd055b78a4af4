package script

import (
	"context"
	"encoding/json"
	"time"
)

// Windmill's kinds of job.
const (
	KindScript = "script"
	// KindHubScript is a script of the Hub.
	KindHubScript = "script_hub"
	// KindFlowScript is an inline step of a deployed flow, and KindPreview any other inline script.
	KindFlowScript = "flowscript"
	KindPreview    = "preview"
	KindFlow       = "flow"
	// KindFlowNode is a child flow that was stored when its flow was deployed, and KindFlowPreview any other unsaved flow.
	KindFlowNode    = "flownode"
	KindFlowPreview = "flowpreview"
	KindAgent       = "aiagent"
)

// recordBytes bounds the arguments and results that a session keeps of ended jobs, in case a script asks for them.
const recordBytes = 32 << 20

// Payload is a job's arguments or result. A *document.Value is one, and is encoded only if a script asks for it.
type Payload interface {
	JSON() json.RawMessage
	Size() int
}

type encoded json.RawMessage

func (e encoded) JSON() json.RawMessage { return json.RawMessage(e) }
func (e encoded) Size() int             { return len(e) }

// Record is what scripts can ask about a job: a script's, a flow's, a child flow's or an agent's.
type Record struct {
	ID, Kind, Path, StepID string
	// Parent started it. Enclosing, which the API calls root_job, is the nearest whole flow or parallel iteration around
	// it, and Root is the outermost. Each may be empty.
	Parent, Enclosing, Root string
	// Args has its $res: and $var: references unresolved.
	Args Payload
	// Preprocessed is nil unless the job is a preprocessor or has one.
	Preprocessed *bool

	language, entry string
	started, ended  time.Time
	success         bool
	result          Payload
	// pinned: a script started it and holds its id. forgotten: there was no room for its arguments and result.
	pinned, forgotten bool
}

// Announce notes that a job runs, or replaces what was noted of it.
func (s *Session) Announce(record Record) {
	record.started = time.Now()
	if earlier := get(s.store, s.records, record.ID); earlier != nil {
		record.started, record.pinned = earlier.started, earlier.pinned
	}
	put(s.store, s.records, record.ID, &record)
}

// Conclude notes how an announced job ended.
func (s *Session) Conclude(id string, result Payload, success bool) {
	record := *get(s.store, s.records, id)
	record.ended, record.result, record.success = time.Now(), result, success
	if !record.pinned && s.recorded.Add(int64(record.Args.Size()+result.Size())) > recordBytes {
		record.Args, record.result, record.forgotten = encoded(nil), encoded(nil), true
	}
	put(s.store, s.records, id, &record)
}

type startedKey struct{}

// StartedJob is the job that a script asked for, in the context that World.RunFlow gets. Elsewhere it is empty.
func StartedJob(ctx context.Context) Record {
	record, _ := ctx.Value(startedKey{}).(Record)
	return record
}
