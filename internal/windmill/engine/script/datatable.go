package script

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"aievals/internal/project/input/document"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/sandbox"
	"aievals/internal/sandbox/toolchain"
)

// queryTimeLimit bounds the case's own SQL, which may run into the model's views and triggers.
const queryTimeLimit = 2 * time.Minute

// abandonedGrace lets a query finish whose script has returned without awaiting it, as it would on a server.
const abandonedGrace = 5 * time.Second

// datatables is a PostgreSQL in a sandbox of its own, since the SQL is as untrusted as the script.
type datatables struct {
	mutex   sync.Mutex
	process *sandbox.Process
	replies *json.Decoder
}

// sqlRequest and sqlReply are the lines that wrappers/datatable.ts reads and writes.
type sqlRequest struct {
	Datatable string `json:"datatable"`
	SQL       string `json:"sql"`
	// Seed creates the datatable.
	Seed bool            `json:"seed,omitempty"`
	Args json.RawMessage `json:"args,omitempty"`
}

type sqlReply struct {
	Value json.RawMessage `json:"value"`
	Error string          `json:"error"`
}

// PrepareDatatables installs what datatables need and creates an empty database, which takes seconds, to start from.
// Sessions do so on first need.
func PrepareDatatables(ctx context.Context, tools *toolchain.Toolchain) error {
	_, err := postgresCommand(ctx, tools)
	return err
}

func postgresCommand(ctx context.Context, tools *toolchain.Toolchain) (sandbox.Command, error) {
	bun, err := tools.Program(ctx, toolchain.Bun)
	if err != nil {
		return sandbox.Command{}, err
	}
	pglite, err := tools.Install(ctx, toolchain.PGlite)
	if err != nil {
		return sandbox.Command{}, err
	}
	command := func(dir string, args ...string) sandbox.Command {
		return sandbox.Command{
			Argv: slices.Concat([]string{bun.Path}, toolchain.BunFlags(), []string{"./datatable.ts"}, args), Dir: dir,
			Env:      append([]string{"NODE_PATH=" + filepath.Join(pglite, "node_modules")}, toolchain.BunEnvironment()...),
			ReadOnly: append([]string{dir, pglite}, bun.Files...),
			Limits:   sandbox.Limits{Time: sandbox.NoTimeLimit, Memory: 2 << 30, Output: 64 << 20},
		}
	}
	files := filetree.Tree{"datatable.ts": wrapper("datatable.ts"), "sql.ts": wrapper("sql.ts")}
	dir, err := tools.Cached(ctx, "datatable", fmt.Sprint(toolchain.PGlite, files.Hash()), func(ctx context.Context, dir string) error {
		if err := files.Write(dir); err != nil {
			return diskFault(err)
		}
		// Only our own code runs here, and an image is built where no sandbox works.
		unconfined, err := sandbox.New(sandbox.ModeNone)
		if err != nil {
			return err
		}
		result, err := unconfined.Run(ctx, command(dir, "create"))
		if err == nil && !result.OK() {
			err = run.Faultf(run.ClassUnsupported, "creating an empty datatable %s: %s", result.Cause(), tail(result.Stderr, errorLogBytes))
		}
		return err
	})
	return command(dir), err
}

func (s *Session) openDatatables(ctx context.Context) error {
	command, err := postgresCommand(ctx, s.runner.Toolchain)
	if err != nil {
		return err
	}
	command.Limits.Memory += int64(len(s.world.Datatables)-1) << 29
	process, err := s.runner.Sandbox.Start(context.WithoutCancel(ctx), command)
	if err != nil {
		return err
	}
	s.datatables = &datatables{process: process, replies: json.NewDecoder(process.Stdout)}
	for _, table := range s.world.Datatables {
		reply, _, err := s.datatables.askWithin(ctx, sqlRequest{Datatable: table.Name, SQL: table.Seed, Seed: true}, queryTimeLimit)
		if err != nil {
			return err
		}
		if reply.Error != "" {
			return run.Faultf(run.ClassUnsupported, "the seed of datatable %s failed: %s", table.Name, reply.Error)
		}
	}
	return nil
}

// askWithin reports a limit that the database reached as the query's error, and sets stopped.
func (d *datatables) askWithin(ctx context.Context, request sqlRequest, limit time.Duration) (reply sqlReply, stopped bool, err error) {
	reply, err = d.ask(ctx, request, limit)
	if ctx.Err() != nil {
		return sqlReply{}, true, context.Cause(ctx)
	}
	if capped, ok := errors.AsType[*failure](err); ok {
		return sqlReply{Error: capped.Error()}, true, nil
	}
	return reply, false, err
}

// ask ends the database if the query reaches limit, or outlasts the context by abandonedGrace: a query in WebAssembly
// cannot be interrupted.
func (d *datatables) ask(ctx context.Context, request sqlRequest, limit time.Duration) (reply sqlReply, err error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if ctx.Err() != nil {
		return reply, context.Cause(ctx)
	}
	answered := make(chan struct{})
	defer close(answered)
	defer d.process.Limit(limit, timingUnder(ctx))()
	defer context.AfterFunc(ctx, func() {
		defer d.process.Limit(abandonedGrace, sandbox.Timing{})()
		<-answered
	})()
	if _, err = d.process.Stdin.Write(append(document.Encode(request), '\n')); err == nil {
		err = d.replies.Decode(&reply)
	}
	if err == nil {
		return reply, nil
	}
	d.process.Kill()
	ended, err := d.process.Wait()
	switch {
	case err != nil:
		return reply, err
	case ended.Cap == sandbox.CapTime:
		return reply, capFailure(ended.Cap, "the datatable was stopped in the middle of a query")
	case ended.Cap != "":
		return reply, capFailure(ended.Cap, "the datatable %s", ended.Cause())
	case request.Seed:
		return reply, run.Faultf(run.ClassSandbox, "the datatable %s: %s", ended.Cause(), tail(ended.Stderr, errorLogBytes))
	}
	return sqlReply{Error: "the database " + ended.Cause()}, nil
}

func queryDatatable(c apiCall) any {
	var body struct {
		Content, Language string
		Args              json.RawMessage
	}
	var args struct{ Database string }
	if json.Unmarshal(c.body, &body) != nil || json.Unmarshal(body.Args, &args) != nil {
		return errUnserved
	}
	name, isDatatable := strings.CutPrefix(args.Database, "datatable://")
	if !isDatatable || body.Language != "postgresql" {
		return errUnserved
	}
	reply, err := sqlReply{Error: "datatable " + name + " not found"}, error(nil)
	if c.session.hasDatatable(name) {
		reply, err = c.session.datatables.ask(context.WithValue(c.ctx, callerKey{}, c.job), sqlRequest{Datatable: name, SQL: body.Content, Args: body.Args}, sandbox.NoTimeLimit)
	}
	switch {
	case err != nil:
		return err
	case reply.Error != "":
		return &apiError{http.StatusInternalServerError, "Internal: " + reply.Error}
	}
	return reply.Value
}
