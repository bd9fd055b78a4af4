package frontend

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"time"

	"aievals/internal/run/filetree"
	"aievals/internal/sandbox"
	"aievals/internal/sandbox/toolchain"
	"aievals/internal/windmill"
	"aievals/internal/windmill/engine"
	"aievals/internal/windmill/engine/script"
)

const columnsQuery = `SELECT table_schema AS schema, table_name AS table, column_name AS column, udt_name AS type,
	is_nullable = 'NO' AS required, column_default AS default
	FROM information_schema.columns WHERE table_schema NOT IN ('pg_catalog', 'information_schema')
	ORDER BY table_schema, table_name, ordinal_position`

// snapshotQuery's answer changes with every transaction that writes.
const snapshotQuery = `SELECT pg_catalog.pg_current_snapshot()::text`

// databases are the case's datatables and database resources. Each starts on first use, and lasts for the attempt.
type databases struct {
	runner *script.Runner
	// datatables are in order of name. seeds holds them by name, and the resources by path.
	datatables []engine.Datatable
	seeds      map[string]string
	sessions   map[string]*script.Session
	// writes are the app's SQL, which follows the seed.
	writes map[string][]string
	// limit is the time that one query may take.
	limit time.Duration
}

func newDatabases(box *sandbox.Sandbox, tools *toolchain.Toolchain, files filetree.Tree, workspace *windmill.Workspace) *databases {
	d := &databases{
		runner: &script.Runner{Sandbox: box, Toolchain: tools}, seeds: windmill.DatatableSeeds(files),
		sessions: map[string]*script.Session{}, writes: map[string][]string{}, limit: engine.DefaultTimeLimit,
	}
	for _, name := range slices.Sorted(maps.Keys(d.seeds)) {
		d.datatables = append(d.datatables, engine.Datatable{Name: name, Seed: d.seeds[name]})
	}
	for resource := range workspace.Resources {
		if seed, ok := files[windmill.DatabaseSeedFile(resource)]; ok {
			d.seeds[resource] = string(seed)
		}
	}
	return d
}

func (d *databases) close() {
	for _, session := range d.sessions {
		session.Close()
	}
}

// query reports as stopped one that reached a limit.
func (d *databases) query(ctx context.Context, name, sql string) (result engine.QueryResult, stopped bool, err error) {
	queue := []string{sql}
	if d.sessions[name] == nil {
		session, err := d.runner.Open(ctx, script.World{Datatables: []engine.Datatable{{Name: name, Seed: d.seeds[name]}}})
		if err != nil {
			return result, false, err
		}
		d.sessions[name], queue = session, slices.Concat(d.writes[name], queue)
	}
	for _, next := range queue {
		if result, stopped, err = d.sessions[name].Query(ctx, name, next, d.limit); stopped || err != nil {
			d.drop(name)
			break
		}
	}
	return result, stopped, err
}

// drop makes the next query rebuild a database from its seed and writes.
func (d *databases) drop(name string) {
	if session := d.sessions[name]; session != nil {
		session.Close()
		delete(d.sessions, name)
	}
}

func (e *editor) query(ctx context.Context, name, sql string) (engine.QueryResult, error) {
	result, stopped, err := e.databases.query(ctx, name, sql)
	if stopped && err == nil {
		err = e.countTimeout()
	}
	return result, err
}

func (e *editor) columns(ctx context.Context, name string) (json.RawMessage, error) {
	result, err := e.query(ctx, name, columnsQuery)
	if err == nil && result.Error != "" {
		err = refusal(result.Error)
	}
	return result.Rows, err
}

// databaseColumns is nil for a resource that the case gives no database.
func (e *editor) databaseColumns(ctx context.Context, p struct{ Path string }) (json.RawMessage, error) {
	if _, ok := e.databases.seeds[p.Path]; !ok {
		return nil, nil
	}
	return e.columns(ctx, p.Path)
}

func (e *editor) datatableColumns(ctx context.Context, _ none) (_ map[string]json.RawMessage, err error) {
	all := map[string]json.RawMessage{}
	for _, table := range e.databases.datatables {
		if all[table.Name], err = e.columns(ctx, table.Name); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// sql runs the model's statement. One that changed the database is part of what the model made, so it joins the app's files.
func (e *editor) sql(ctx context.Context, p struct{ Datatable, SQL string }) (engine.QueryResult, error) {
	if !slices.ContainsFunc(e.databases.datatables, func(table engine.Datatable) bool { return table.Name == p.Datatable }) {
		return engine.QueryResult{Error: "datatable " + p.Datatable + " not found"}, nil
	}
	before, err := e.query(ctx, p.Datatable, snapshotQuery)
	if err != nil {
		return before, err
	}
	result, err := e.query(ctx, p.Datatable, p.SQL)
	if err != nil || e.databases.sessions[p.Datatable] == nil {
		return result, err
	}
	after, err := e.query(ctx, p.Datatable, snapshotQuery)
	switch {
	case err != nil || bytes.Equal(before.Rows, after.Rows):
	case result.Error != "":
		// What ran before the failure is in no file. If it stayed, the model would build on tables that scoring lacks.
		e.databases.drop(p.Datatable)
	default:
		e.databases.writes[p.Datatable] = append(e.databases.writes[p.Datatable], p.SQL)
		app := loadApp(e.files, e.task.Artifact)
		e.writeApp(app, filetree.Tree{nextMigration(app, p.Datatable): []byte(p.SQL)})
	}
	return result, err
}

// nextMigration names a file that runs after those that the app has.
func nextMigration(app *windmill.App, datatable string) string {
	last := 0
	for _, migration := range app.Migrations() {
		var number int
		_, _ = fmt.Sscanf(path.Base(migration.File), "%d", &number)
		last = max(last, number)
	}
	return fmt.Sprintf("%s/%s/%03d.%s.sql", app.Dir, windmill.MigrationsFolder, last+1, datatable)
}
