package windmillcases

import (
	"cmp"

	"path"
	"slices"
	"strings"

	"aievals/internal/project/input/document"
	"aievals/internal/run"
	"aievals/internal/run/filetree"
	"aievals/internal/windmill"
)

const appPath = "f/evals/app"

var appDir = path.Dir(windmill.Layout{}.AppFile(appPath))

func frontendFile(name string) string {
	return appDir + "/" + literal(strings.TrimPrefix(name, "/"))
}

// runnableCode matches the code of an inline runnable in either language that the chat writes.
func runnableCode(key string) string {
	return appDir + "/backend/" + literal(key) + ".{ts,py}"
}

func (d *draft) app() {
	d.surface, d.artifact = run.SurfaceFrontendApp, run.Artifact{Kind: run.KindApp, Path: appPath}
	var datatables fixture
	if d.initial, datatables = d.appFixture("initial"); d.initial != nil {
		d.workspace = seedFiles(datatables)
		d.check("initial", "changed", "**")
	}
	d.check("the mode's defaults", "file_exists", frontendFile(windmill.AppEntry))
	if expected, wanted := d.appFixture("expected"); expected != nil {
		d.expectedApp(expected, tableRefs(wanted.Value), tableRefs(datatables.Value))
	}
	d.appRules(d.source.section("validate"))
	d.appContext(d.source.section("runtime").section("appContext"))
}

// appFixture lays an app's folder out as the wmill CLI does. The files are nil if the case has no such fixture.
func (d *draft) appFixture(key string) (files filetree.Tree, datatables fixture) {
	source, root := d.folder(key), fixture{draft: d, key: key, place: key}
	if datatables = root.at("datatables", nil); source == nil {
		return nil, datatables
	}
	files = filetree.Tree{}
	for _, name := range source.Paths() {
		switch parts := strings.Split(name, "/"); {
		case name == "datatables.json":
			datatables = datatables.parse(name, source[name], document.Array)
		case parts[0] == "frontend" && len(parts) > 1 && parts[1] != "backend" && parts[1] != windmill.AppFile:
			files[path.Join(parts[1:]...)] = source[name]
		case parts[0] == "backend" && len(parts) == 3 && parts[2] == "meta.json":
		case parts[0] == "backend" && len(parts) == 3 && (parts[2] == "main.ts" || parts[2] == "main.py"):
			metaFile := path.Join(path.Dir(name), "meta.json")
			meta := root.at(path.Dir(name), nil).parse(metaFile, source[metaFile], document.Object).knows("name", "language")
			files[meta.scriptFile(path.Dir(name), meta.Get("language").Text())] = source[name]
			files[path.Dir(name)+".yaml"] = object("type", "inline", "name", meta.Get("name")).YAML()
		default:
			d.omit(key, "an app has no place for the file %s", name)
		}
	}
	settings := object("summary", "")
	if tables := tableRefs(datatables.Value); len(tables) > 0 {
		settings = settings.With("data", object("tables", tables))
	}
	files[windmill.AppFile] = settings.YAML()
	return files.Under(appDir), datatables
}

// expectedApp demands the very same code, as Windmill does.
func (d *draft) expectedApp(expected filetree.Tree, tables, tablesAtStart []string) {
	for _, name := range expected.Paths() {
		if isSettings := path.Base(name) == windmill.AppFile || path.Dir(name) == appDir+"/backend" && path.Ext(name) == ".yaml"; !isSettings {
			d.check("expected", "equals", string(expected[name]), "in", literal(name))
		}
	}
	if len(tables) > 0 {
		d.check("expected", "app_tables", object("has", tables))
	}
	// The fixture has no SQL for tables of its own.
	if !slices.ContainsFunc(tables, func(table string) bool { return !slices.Contains(tablesAtStart, table) }) {
		d.reference = expected
	}
}

func (d *draft) appRules(r *rules) {
	for _, name := range r.texts("requiredFrontendPaths") {
		d.check(r.name("requiredFrontendPaths"), "file_exists", frontendFile(name))
	}
	includes := func(rule *rules, glob string) {
		if len(rule.texts("includes")) == 0 {
			d.check(rule.place, "file_exists", glob)
		}
		rule.listed("includes", "icontains", "in", glob)
	}
	for _, rule := range r.items("requiredFrontendFileContent") {
		includes(rule, frontendFile(rule.word("path")))
	}
	r.listed("requiredBackendRunnableKeys", "app_runnables")
	if least := r.count("backendRunnableCountAtLeast"); least > 0 {
		d.check(r.name("backendRunnableCountAtLeast"), "app_runnables", object("min", least))
	}
	for _, rule := range r.items("requiredBackendRunnableTypes") {
		if key, kind := rule.word("key"), rule.word("type"); kind == string(windmill.RunnableInline) {
			d.check(rule.place, "file_exists", runnableCode(key))
		} else {
			d.check(rule.place, "regex", "(?m)^type: "+anyText([]string{kind})+"$", "in", appDir+"/backend/"+literal(key)+".yaml")
		}
	}
	for _, rule := range r.items("requiredBackendRunnableContent") {
		includes(rule, runnableCode(rule.word("key")))
	}
	r.listed("forbiddenAppContent", "not_icontains", "in", appDir+"/**")
	r.listed("requiredToolsUsed", "tool_used")
	d.tableRules(r)
}

func (d *draft) tableRules(r *rules) {
	if least := r.count("datatableCountAtLeast"); least > 0 {
		d.omit(r.name("datatableCountAtLeast"), "no answer can change the number of datatables, which is %d", len(windmill.DatatableSeeds(d.workspace)))
	}
	var tables []string
	for _, rule := range r.items("requiredDatatables") {
		tables = append(tables, tableRef(cmp.Or(rule.take("datatableName").Word(), "*"), rule.word("schema"), rule.word("table")))
	}
	demands, least := object(), r.count("datatableTableCountAtLeast")
	if len(tables) > 0 {
		demands = demands.With("has", valueOf(tables))
	}
	if exactly := r.count("datatableTableCountExactly"); r.Get("datatableTableCountExactly").Given() {
		demands = demands.With("min", valueOf(max(least, exactly))).With("max", valueOf(exactly))
	} else if least > 0 {
		demands = demands.With("min", valueOf(least))
	}
	if len(demands.Fields()) > 0 {
		d.check(r.name("requiredDatatables and the counts of tables"), "app_tables", demands)
	}
}

func (d *draft) appContext(r *rules) {
	for _, item := range r.items("additional") {
		var key, name string
		switch kind := item.word("type"); kind {
		case "frontend":
			key, name = "files", strings.TrimPrefix(item.word("path"), "/")
		case "backend":
			key, name = "runnables", item.word("key")
		case "datatable":
			key, name = "tables", tableRef(item.word("datatableName"), item.word("schema"), item.word("table"))
		default:
			d.omit(item.name("type"), "the chat has no context of the type %q", kind)
			continue
		}
		names := append(slices.Clone(d.chatContext.Get(key).Items()), document.NewString(name))
		d.chatContext = document.NewObject(d.chatContext.Fields()...).With(key, document.NewArray(names...))
	}
}
