package suite

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"aievals/internal/eval"
	"aievals/internal/eval/check"
	"aievals/internal/eval/schema"
)

// SchemaFile is where a project keeps the output of Schema. Under cases/ it would be read as a case.
const SchemaFile = "case.schema.json"

// WithSchemaComment tells an editor where the schema of a YAML case file is. name is relative to the project.
func WithSchemaComment(name string, content []byte) []byte {
	up := strings.Repeat("../", strings.Count(path.Clean(name), "/"))
	return append([]byte("# yaml-language-server: $schema="+up+SchemaFile+"\n"), content...)
}

// Schema is a JSON Schema of a case file, for editors. The parser has the last word: it also checks what spans fields
// and files, and takes more spellings, such as yes for true.
func Schema() []byte {
	document := schema.Node{
		"$schema": "http://json-schema.org/draft-07/schema#", "title": "ai-evals case file",
		"definitions": schema.Node{"case": caseSchema(), "check": check.Schema(), "fields": check.FieldsSchema},
	}
	// Any value of a template may be an expression, and defaults may give a case any of its keys.
	keys := schema.Node{}
	for _, key := range caseKeys() {
		keys[key] = schema.Anything
	}
	open := schema.Either(schema.Ref("case"), schema.Record(keys))
	maps.Copy(document, schema.Either(
		schema.OneOrList(schema.Either(schema.Ref("case"), schema.Record(keys, "dataset"), schema.Record(keys, "vars"))),
		schema.Record(schema.Node{"defaults": open.Doc("What each case has unless it says otherwise. Checks, rubrics and tags are added."), "cases": schema.OneOrList(open)}, "cases"),
	))
	// Maps of strings, numbers and lists always encode.
	encoded, _ := json.MarshalIndent(document, "", "  ")
	return append(encoded, '\n')
}

func caseSchema() schema.Node {
	var languages []string
	for _, kind := range eval.Kinds() {
		languages = append(languages, kind.Languages...)
	}
	keys := schema.Node{
		"id":          schema.Scalar.Doc("Unique in the project, and without a comma."),
		"user_prompt": schema.Scalar.Doc("The request, as a user would write it."),
		"surface":     schema.OneOrList(schema.Enum(eval.SurfaceNames()...)).Doc("Where the case runs; oneshot by default."),
		"artifact": schema.Record(schema.Node{
			"kind":     schema.Enum(eval.KindNames()...),
			"path":     schema.Scalar.Doc("A Windmill path with no suffix; for files, the file that text checks read."),
			"language": schema.Enum(slices.Compact(languages)...).Doc("A script's language."),
		}, "kind").Doc("What the model must make; by default, its reply."),
		"initial_state":     schema.Scalar.Doc("A folder: the files to start from."),
		"workspace_context": schema.Scalar.Doc("A folder: the scripts, flows, resources, variables and hub scripts that exist."),
		"artifact_checks":   schema.OneOrList(schema.Ref("check")).Doc("Checks that must all pass."),
		"judge_rubric":      schema.Scalars.Doc("Statements for the judge, who is asked once the checks pass."),
		"category":          schema.Scalar.Doc("A group in reports."),
		"difficulty":        schema.Enum("easy", "medium", "hard"),
		"critical":          schema.Boolean.Doc("The gate fails if the case fails, unless it failed in the baseline too."),
		"known_failure":     schema.Boolean.Doc("The case may fail although it is critical. The gate lists it."),
		"tags":              schema.Scalars.Doc("Names to select by."),
		"dataset":           schema.Scalars.Doc("A file of rows, or a glob: one case for each row, with each column as a variable."),
		"columns":           schema.Scalars.Doc("The names of the columns, for a data set with no header."),
		"sheet":             schema.Scalar.Doc("Which of a workbook's sheets is the data set."),
		"vars":              schema.Mapping.Doc("Variables for the templates in the case and its variants."),
		"extract":           check.ExtractSchema,
		"limits":            schema.Record(schema.Node{"turns": schema.Count, "seconds": schema.Amount}).Doc("Limits on one attempt."),
	}
	for _, key := range eval.CaseKeys() {
		keys[key.Name] = key.Schema
	}
	return schema.Record(keys.And(conversationSchema()), "id").With("oneOf", []schema.Node{{"required": []string{"user_prompt"}}, {"required": []string{"messages"}}})
}
