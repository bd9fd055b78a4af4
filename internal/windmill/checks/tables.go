package checks

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"aievals/internal/eval/check"
	"aievals/internal/eval/runtimes"
	"aievals/internal/eval/schema"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
	"aievals/internal/windmill/engine"
	"aievals/internal/windmill/engine/script"
)

// Tables holds the check on an app's tables.
var Tables = []check.Def{
	check.Define(readAppTables, check.Def{
		Name: "app_tables", Doc: "The datatables' tables, once the app's SQL has run.",
		Schema: schema.Record(schema.Node{"has": schema.Scalars, "min": schema.Count, "max": schema.Count}), RunsCode: true,
	}),
}

// appTables looks at the tables of the case's datatables, once the app's own SQL has run on them.
type appTables struct {
	// Has holds DATATABLE/SCHEMA:TABLE, where DATATABLE may be *.
	Has []string `json:"has,omitempty"`
	Min int      `json:"min,omitempty"`
	Max *int     `json:"max,omitempty"`
}

var tableName = regexp.MustCompile(`^([^/]+)/(?:([^/:]+):)?([^/:]+)$`)

func readAppTables(s check.Source) *appTables {
	requireKind(s, run.KindApp)
	v := s.Value.Required("a mapping with has, min or max").Map("has", "min", "max")
	c := &appTables{Min: v.Get("min").Int(0, math.MaxInt32)}
	if most := v.Get("max"); most.Given() {
		c.Max = new(most.Int(0, math.MaxInt32))
	}
	for _, item := range v.Get("has").List() {
		if parts := tableName.FindStringSubmatch(item.Word()); parts == nil {
			item.Expected("DATATABLE/TABLE or DATATABLE/SCHEMA:TABLE")
		} else {
			c.Has = append(c.Has, parts[1]+"/"+cmp.Or(parts[2], "public")+":"+parts[3])
		}
	}
	switch {
	case len(windmill.DatatableSeeds(filetree.Overlay(s.Workspace, s.Initial))) == 0:
		v.Failf("the case has no datatable: give its workspace a file datatables/NAME.sql")
	case len(v.Get("has").List()) == 0 && c.Min == 0 && c.Max == nil:
		v.Failf("checks nothing: expected has, min or max")
	case c.Max != nil && *c.Max < c.Min:
		v.Failf("max is less than min")
	}
	return c
}

func (c *appTables) Plan() []run.Check {
	demands := slices.Clone(c.Has)
	if c.Min > 0 || c.Max != nil {
		demands = append(demands, describeBounds(c.Min, c.Max))
	}
	return []run.Check{{Name: "app_tables " + strings.Join(demands, ", ")}}
}

func (c *appTables) Run(ctx context.Context, env *check.Env) ([]check.Verdict, error) {
	tables, failure, err := tablesLeft(ctx, env)
	if err != nil {
		return nil, err
	}
	if failure != "" {
		return check.Failf("%s", failure), nil
	}
	for _, wanted := range c.Has {
		if !slices.ContainsFunc(tables, func(table string) bool {
			_, inside, _ := strings.Cut(table, "/")
			return wanted == table || wanted == "*/"+inside
		}) {
			return check.Failf("there is no table %s; there are %s", wanted, check.ListOrNone(tables)), nil
		}
	}
	if len(tables) < c.Min || c.Max != nil && len(tables) > *c.Max {
		return check.Failf("tables: expected %s, found %d: %s", describeBounds(c.Min, c.Max), len(tables), check.ListOrNone(tables)), nil
	}
	return check.Pass(), nil
}

const tablesQuery = `SELECT schemaname || ':' || tablename AS name FROM pg_catalog.pg_tables
	WHERE schemaname <> 'information_schema' AND schemaname NOT LIKE 'pg\_%' ORDER BY 1`

// tablesLeft replays the app's SQL on the case's own seeds: an artifact cannot supply or edit a datatable.
func tablesLeft(ctx context.Context, env *check.Env) (tables []string, failure string, err error) {
	app, err := loadApp(env)
	if err != nil {
		return nil, "", err
	}
	var world script.World
	seeds := windmill.DatatableSeeds(filetree.Overlay(env.Workspace, env.Initial))
	names := slices.Sorted(maps.Keys(seeds))
	for _, name := range names {
		world.Datatables = append(world.Datatables, engine.Datatable{Name: name, Seed: seeds[name]})
	}
	box, err := runtimes.Sandbox(env.Host)
	if err != nil {
		return nil, "", err
	}
	session, err := (&script.Runner{Sandbox: box, Toolchain: runtimes.Toolchain(env.Host)}).Open(ctx, world)
	if err != nil {
		return nil, "", err
	}
	defer session.Close()
	for _, migration := range app.Migrations() {
		if _, exists := seeds[migration.Datatable]; !exists {
			return nil, fmt.Sprintf("%s: there is no datatable %s", migration.File, migration.Datatable), nil
		}
		result, _, err := session.Query(ctx, migration.Datatable, migration.SQL, engine.DefaultTimeLimit)
		if err != nil || result.Error != "" {
			return nil, migration.File + ": " + result.Error, err
		}
	}
	for _, name := range names {
		result, _, err := session.Query(ctx, name, tablesQuery, engine.DefaultTimeLimit)
		if err != nil || result.Error != "" {
			return nil, "the tables cannot be listed: " + result.Error, err
		}
		var rows []struct{ Name string }
		if err := json.Unmarshal(result.Rows, &rows); err != nil {
			return nil, "", err
		}
		for _, row := range rows {
			tables = append(tables, name+"/"+row.Name)
		}
	}
	return tables, "", nil
}

// migrated puts an app's own SQL ahead of each datatable's other setup.
func migrated(datatables []engine.Datatable, app *windmill.App) []engine.Datatable {
	datatables = slices.Clone(datatables)
	for i, table := range datatables {
		var own []engine.Setup
		for _, migration := range app.Migrations() {
			if migration.Datatable == table.Name {
				own = append(own, engine.Setup{Name: migration.File, SQL: migration.SQL})
			}
		}
		datatables[i].Setup = append(own, table.Setup...)
	}
	return datatables
}
