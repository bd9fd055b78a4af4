package suite

import (
	"encoding/json"
	"maps"
	"path"
	"strings"

	"aievals/internal/run"
	"aievals/internal/windmill"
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
	document := node{
		"$schema": "http://json-schema.org/draft-07/schema#", "title": "ai-evals case file",
		"definitions": node{"case": caseSchema(), "check": checkSchema(), "fields": fieldsSchema()},
	}
	maps.Copy(document, oneOrList(ref("case")))
	// Maps of strings, numbers and lists always encode.
	encoded, _ := json.MarshalIndent(document, "", "  ")
	return append(encoded, '\n')
}

// node is a schema, or a mapping inside one.
type node map[string]any

func (n node) with(key string, value any) node {
	changed := maps.Clone(n)
	changed[key] = value
	return changed
}

// doc is what an editor shows beside a key.
func (n node) doc(description string) node {
	return n.with("description", description)
}

var (
	anything = node{}
	// scalar is text. YAML may read it as a number or a truth value, and the parser keeps its spelling.
	scalar  = node{"type": []string{"string", "number", "boolean"}}
	scalars = oneOrList(scalar)
	literal = node{"type": []string{"string", "number", "boolean", "null"}}
	boolean = node{"type": "boolean"}
	count   = node{"type": "integer", "minimum": 0}
	amount  = node{"type": "number", "minimum": 0}
	mapping = node{"type": "object"}
)

func ref(definition string) node {
	return node{"allOf": []node{{"$ref": "#/definitions/" + definition}}}
}

func either(choices ...node) node {
	return node{"anyOf": choices}
}

func oneOrList(item node) node {
	return either(item, node{"type": "array", "items": item})
}

func enum[T ~string](choices ...T) node {
	return node{"enum": choices}
}

// record is a mapping with these keys and no others.
func record(properties node, required ...string) node {
	made := node{"type": "object", "properties": properties, "additionalProperties": false}
	if len(required) > 0 {
		made["required"] = required
	}
	return made
}

func caseSchema() node {
	return record(node{
		"id":          scalar.doc("Unique in the project, and without a comma."),
		"user_prompt": scalar.doc("The request, as a user would write it."),
		"surface":     oneOrList(enum(run.Surfaces()...)).doc("Where the case runs; oneshot by default."),
		"artifact": record(node{
			"kind":     enum(run.KindScript, run.KindFlow, run.KindApp, run.KindFiles, run.KindText),
			"path":     scalar.doc("A Windmill path with no suffix; for files, the file that text checks read."),
			"language": enum(windmill.Languages()...).doc("A script's language."),
		}, "kind").doc("What the model must make; by default, its reply."),
		"initial_state":     scalar.doc("A folder: the files to start from."),
		"workspace_context": scalar.doc("A folder: the scripts, flows, resources, variables and hub scripts that exist."),
		"chat_context": record(node{
			"scripts": scalars, "flows": scalars, "databases": scalars, "files": scalars, "runnables": scalars, "tables": scalars,
		}).doc("What the user attaches in Windmill's chat."),
		"artifact_checks": oneOrList(ref("check")).doc("Checks that must all pass."),
		"judge_rubric":    scalars.doc("Statements for the judge, who is asked once the checks pass."),
		"reference":       scalar.doc("A right answer, if it is text. It checks nothing by itself."),
		"category":        scalar.doc("A group in reports."),
		"difficulty":      enum("easy", "medium", "hard"),
		"critical":        boolean.doc("The gate fails if the case fails, unless it failed in the baseline too."),
		"known_failure":   boolean.doc("The case may fail although it is critical. The gate lists it."),
		"tags":            scalars.doc("Names to select by."),
		"limits":          record(node{"turns": count, "seconds": amount}).doc("Limits on one attempt."),
	}, "id", "user_prompt")
}
