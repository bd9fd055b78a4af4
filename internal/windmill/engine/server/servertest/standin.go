package servertest

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"aievals/internal/windmill/engine/server"
)

// What a StandIn is set up with.
const (
	Workspace = "evals"
	Token     = "the-superadmins-token"
	Version   = "CE v1.788.0"
)

const admin = "admin"

// StandIn has the statuses and shapes that Windmill 1.788.0 was seen to answer with. It keeps users, rights, items and
// jobs, and runs no code: Work says what becomes of each job. Set it before the first request.
type StandIn struct {
	URL string
	// Work, if set, is given each job as it is queued. The job comes as having succeeded with its arguments, or if it
	// is a trial script with "ok". It is called with the StandIn locked.
	Work func(*Job)

	mutex     sync.Mutex
	intercept func(http.ResponseWriter, *http.Request) bool
	// items maps KIND:PATH to the request that made it. Folders and users are among the kinds.
	items map[string]item
	// made is items with nothing ever deleted.
	made   map[string]item
	tokens map[string]string
	jobs   []*Job
}

type item = map[string]json.RawMessage

// call is a request by a known user.
type call struct {
	*http.Request
	user string
	body []byte
}

func (c call) fields() (fields item) {
	_ = json.Unmarshal(c.body, &fields)
	return fields
}

func textOf(value json.RawMessage) (text string) {
	_ = json.Unmarshal(value, &text)
	return text
}

// handler's answer is sent as text if it is a string, and otherwise as JSON.
type handler func(call) (status int, answer any)

// Start serves a StandIn until the test ends.
func Start(t testing.TB) *StandIn {
	s := &StandIn{items: map[string]item{}, made: map[string]item{}, tokens: map[string]string{Token: admin}}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /api/version", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, Version) })
	for _, routes := range []map[string]handler{s.itemRoutes(), s.jobRoutes()} {
		for pattern, handle := range routes {
			mux.Handle(strings.Replace(pattern, " W/", " /api/w/"+Workspace+"/", 1), s.serve(handle))
		}
	}
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mutex.Lock()
		intercept := s.intercept
		s.mutex.Unlock()
		if intercept == nil || !intercept(w, r) {
			mux.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(service.Close)
	s.URL = service.URL
	return s
}

// Intercept lets answer reply to a request in the server's place, and say whether it has.
func (s *StandIn) Intercept(answer func(http.ResponseWriter, *http.Request) bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.intercept = answer
}

// Engine runs on the StandIn, with next to no pause between tries.
func (s *StandIn) Engine() *server.Engine {
	return &server.Engine{URL: s.URL, Workspace: Workspace, Token: Token, Backoff: time.Millisecond}
}

// Put adds an item that was there before, such as "folders:team".
func (s *StandIn) Put(key string, fields map[string]string) {
	s.items[key] = item{}
	for name, value := range fields {
		s.items[key][name], _ = json.Marshal(value)
	}
}

// Held lists the items and jobs that exist.
func (s *StandIn) Held() []string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	held := slices.Sorted(maps.Keys(s.items))
	for _, job := range s.jobs {
		held = append(held, "job:"+job.ID)
	}
	return held
}

var tenantName = regexp.MustCompile(`aievals_\d+_[a-z0-9]+`)

// Made gives a field of every item that was ever made, with T for an execution's name.
func (s *StandIn) Made(field string) map[string]string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	made := map[string]string{}
	for key, fields := range s.made {
		if value, ok := fields[field]; ok {
			made[tenantName.ReplaceAllString(key, "T")] = tenantName.ReplaceAllString(cmp.Or(textOf(value), string(value)), "T")
		}
	}
	return made
}

func (s *StandIn) serve(handle handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		s.mutex.Lock()
		defer s.mutex.Unlock()
		status, answer := http.StatusUnauthorized, any("Not authorized: Unauthorized")
		if user := s.tokens[strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")]; user != "" {
			status, answer = handle(call{r, user, body})
		}
		w.WriteHeader(status)
		if text, ok := answer.(string); ok {
			_, _ = io.WriteString(w, text)
		} else {
			_ = json.NewEncoder(w).Encode(answer)
		}
	}
}

func forAdmin(handle handler) handler {
	return func(c call) (int, any) {
		if c.user != admin {
			return http.StatusUnauthorized, "Not authorized: superadmins only"
		}
		return handle(c)
	}
}

func userOf(email string) string {
	name, _, _ := strings.Cut(email, "@")
	return name
}

func (s *StandIn) add(key string, fields item) {
	s.items[key], s.made[key] = fields, fields
}

func (s *StandIn) itemRoutes() map[string]handler {
	routes := map[string]handler{
		"GET /api/users/whoami": func(c call) (int, any) { return http.StatusOK, map[string]bool{"super_admin": c.user == admin} },
		"POST /api/workspaces/exists": func(c call) (int, any) {
			return http.StatusOK, fmt.Sprint(textOf(c.fields()["id"]) == Workspace)
		},
		"POST W/folders/create": func(c call) (int, any) {
			s.add("folders:"+textOf(c.fields()["name"]), c.fields())
			return http.StatusOK, "created"
		},
		"POST W/workspaces/add_user": forAdmin(func(c call) (int, any) {
			s.add("users:"+userOf(textOf(c.fields()["email"])), c.fields())
			return http.StatusCreated, "added"
		}),
		"POST /api/users/tokens/impersonate": forAdmin(func(c call) (int, any) {
			token := rand.Text()
			s.tokens[token] = userOf(textOf(c.fields()["impersonate_email"]))
			return http.StatusCreated, token
		}),
		"DELETE /api/users/delete/{email}": forAdmin(func(c call) (int, any) {
			name := userOf(c.PathValue("email"))
			delete(s.items, "users:"+name)
			maps.DeleteFunc(s.tokens, func(_, user string) bool { return user == name })
			return http.StatusOK, "deleted"
		}),
		"POST W/scripts/delete/p/{path...}":        forAdmin(s.remove("scripts")),
		"GET W/scripts/deployment_status/h/{hash}": func(call) (int, any) { return http.StatusOK, map[string]any{"lock": "", "lock_error_logs": nil} },
	}
	for _, kind := range []string{"folders", "scripts", "flows", "resources", "variables", "schedules"} {
		routes["GET W/"+kind+"/list"] = s.list(kind)
		if kind != "folders" {
			routes["POST W/"+kind+"/create"] = s.create(kind)
		}
		if kind != "scripts" {
			routes["DELETE W/"+kind+"/delete/{path...}"] = s.remove(kind)
		}
	}
	return routes
}

var properPath = regexp.MustCompile(`^[ufg](/[\w-]+){2,}$`)

func (s *StandIn) create(kind string) handler {
	return func(c call) (int, any) {
		path := textOf(c.fields()["path"])
		if !properPath.MatchString(path) {
			return http.StatusBadRequest, `SqlErr: error returned from database: the row violates check constraint "proper_id"`
		}
		if owners := s.items["folders:"+strings.Split(path, "/")[1]]["owners"]; !strings.Contains(string(owners), `"u/`+c.user+`"`) && c.user != admin {
			return http.StatusUnauthorized, "Not authorized: no right to write there"
		}
		s.add(kind+":"+path, c.fields())
		// A script's hash is its path, spelled so that it can be found again.
		return http.StatusCreated, strings.ReplaceAll(path, "/", ".")
	}
}

func (s *StandIn) list(kind string) handler {
	return func(c call) (int, any) {
		found := []item{}
		for key, fields := range s.items {
			if strings.HasPrefix(key, kind+":"+c.URL.Query().Get("path_start")) {
				found = append(found, fields)
			}
		}
		return http.StatusOK, found
	}
}

func (s *StandIn) remove(kind string) handler {
	return func(c call) (int, any) {
		key := kind + ":" + c.PathValue("path")
		_, exists := s.items[key]
		delete(s.items, key)
		switch {
		case !exists && kind == "folders":
			return http.StatusNotFound, "Not found: no such folder"
		case !exists && kind == "scripts":
			return http.StatusInternalServerError, "Internal: no rows returned"
		default:
			return http.StatusOK, "deleted"
		}
	}
}
