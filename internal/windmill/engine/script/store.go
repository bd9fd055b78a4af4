package script

import (
	"encoding/json"
	"maps"
	"sync"

	"aievals/internal/windmill"
)

// storeBytes bounds all that a session's scripts may write, since it is held in the worker's memory.
const storeBytes = 64 << 20

// store lays what scripts write over the workspace.
type store struct {
	mutex     sync.Mutex
	variables map[string]*windmill.Variable
	resources map[string]*windmill.Resource
	// notes holds flows' user state and jobs' progress.
	notes map[string]json.RawMessage
	// records holds every job, by its id.
	records map[string]*Record
	written int
}

func newStore(workspace *windmill.Workspace) *store {
	s := &store{variables: map[string]*windmill.Variable{}, resources: map[string]*windmill.Resource{}, notes: map[string]json.RawMessage{}}
	s.records = map[string]*Record{}
	maps.Copy(s.variables, workspace.Variables)
	maps.Copy(s.resources, workspace.Resources)
	return s
}

// Variable implements windmill.Store.
func (s *store) Variable(path string) (string, bool) {
	if variable := get(s, s.variables, path); variable != nil {
		return variable.Value, true
	}
	return "", false
}

// Resource implements windmill.Store.
func (s *store) Resource(path string) (json.RawMessage, bool) {
	if resource := get(s, s.resources, path); resource != nil {
		return resource.Value, true
	}
	return nil, false
}

// reserve reports whether there is room for so many bytes more.
func (s *store) reserve(bytes int) bool {
	const overhead = 256
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.written += bytes + overhead
	return s.written <= storeBytes
}

func get[T any](s *store, items map[string]T, key string) T {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return items[key]
}

// put replaces an item. Items are never changed in place, because other sessions share the workspace's.
func put[T any](s *store, items map[string]T, key string, item T) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	items[key] = item
}
