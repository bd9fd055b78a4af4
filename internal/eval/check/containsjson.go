package check

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"aievals/internal/eval/schema"
	"aievals/internal/run"
)

// EmbeddedJSON holds the check on JSON that stands among other text.
var EmbeddedJSON = []Def{
	Define(func(s Source) *containsJSON { return &containsJSON{readJSONSchema(s)} }, Def{
		Name: "contains_json", Doc: "The text holds a JSON object that fits this schema; {} takes any.",
		Schema: schema.Either(schema.Mapping, schema.Scalar), Options: []Option{in},
	}),
}

type containsJSON struct {
	Fits *jsonSchema `json:"fits"`
}

func (c *containsJSON) Plan() []run.Check {
	return c.Fits.plan("contains_json")
}

func (c *containsJSON) Run(_ context.Context, env *Env) ([]Verdict, error) {
	schema, err := c.Fits.compile()
	if err != nil {
		return nil, err
	}
	return c.Fits.examine(env, false, func(text string) string {
		fault := "holds no JSON object" + excerpt(env, text)
		for start := strings.Index(text, "{"); start >= 0; start = strings.Index(text, "{") {
			var found json.RawMessage
			err := json.NewDecoder(strings.NewReader(text[start:])).Decode(&found)
			if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
				// What lies inside broken JSON does not count.
				text = text[start+max(1, int(syntax.Offset)-1):]
				continue
			} else if err != nil {
				break
			}
			text = text[start+len(found):]
			if value, err := jsonschema.UnmarshalJSON(bytes.NewReader(found)); err != nil || holdsVastNumber(value) {
				continue
			} else if err = schema.Validate(value); err != nil {
				fault = "holds JSON that does not fit the schema: " + describeSchemaError(err)
			} else {
				return ""
			}
		}
		return fault
	}), nil
}
