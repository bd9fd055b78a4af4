package config

import (
	"aievals/internal/project/input"
)

// Mapping is a setting that holds names, lists or entries. Viper would lower the case of their keys, so it never sees them.
type Mapping struct {
	// Doc is Markdown, and Example is YAML.
	Key, Doc, Example string
	// Keys are those of an entry. The reader takes no others, so none can go without a description.
	Keys Keys
}

// Keys describes the keys of an entry.
type Keys []struct{ Name, Doc, Default string }

// check requires a mapping, and refuses any key but these and their other spellings.
func (keys Keys) check(v input.Value, others ...string) input.Value {
	var names []string
	for _, key := range keys {
		names = append(names, key.Name)
	}
	return v.Map(append(names, others...)...)
}

// Mappings lists the settings that are not single values.
var Mappings = []Mapping{
	{
		Key: "providers", Keys: providerKeys,
		Doc: "A model is named `PROVIDER/NAME`. An entry adds a provider, or changes only the given keys of a built-in one. " +
			"A built-in provider with another `base_url` keeps its key variable, and loses its built-in prices.",
		Example: "local:\n  api: openai-chat\n  base_url: http://127.0.0.1:8080/v1\n  api_key_env: LOCAL_API_KEY",
	},
	{
		Key: "prices", Keys: priceKeys,
		Doc: "Prices are USD per million tokens. A model that is not listed takes its price from the built-in table. " +
			"With no price there either, its costs are `null`. The scripted models cost 0 unless they are listed.",
		Example: "- {model: local/m1, input: 3, output: 15, cache_read: 0.3}",
	},
	{
		Key: "models", Keys: modelKeys,
		Doc:     "An entry gives a name to a model with parameters. Use the name wherever a model is asked for. The parameters travel with the run.",
		Example: "- {name: m1-cold, model: local/m1, temperature: 0, max_output_tokens: 4000}",
	},
	{
		Key: "suites", Keys: suiteKeys,
		Doc: "A suite names a selection for `--suite`. Each list may be one name, and the singular, as in `tag`, means the same. " +
			"A flag replaces the suite's list of the same kind.",
		Example: "smoke: {tags: [smoke], repeat: 2}",
	},
	{
		Key: "agents", Keys: agentKeys,
		Doc: "Programs of your own for the `cli` surface. An entry never travels with a run: on a fleet, give each worker the same one. " +
			"`command` and `env` may hold placeholders: `{prompt}` or `{prompt_file}` (with neither, the prompt comes on stdin), " +
			"`{model}` and `{api}`, the gateway's `{base_url}`, `{origin}` (without `/v1`) and `{api_key}`, and `{workspace}`.",
		Example: "mine:\n  command: [./tools/mine/run, --task, \"{prompt}\"]\n  env: {MINE_URL: \"{base_url}\"}\n  read_only: [tools/mine]",
	},
	targetsMapping,
	{
		Key:     "languages",
		Doc:     "What generated code may be written in. The default is `bun`, `python3` and `bash`, and `deno` and `go` where installed.",
		Example: "- bun\n- python3",
	},
	{
		Key: "packages", Keys: packageKeys,
		Doc:     "What generated code may import beside Windmill's own clients and the [standard packages](../windmill/runtimes.md#languages), by exact versions only.",
		Example: "npm: [zod@3.23.8]\npypi: [requests==2.32.3]",
	},
	{
		Key:     "csv_columns",
		Doc:     "Maps a header of your CSV files to a column, or to `ignore`. `\"\"` is a column with no header.",
		Example: "Question: user_prompt\nExpected: equals\nNotes: ignore",
	},
}

var providerKeys = Keys{
	{"api", "the API that it speaks", "required for a new provider"},
	{"base_url", "the address before the API's path, with no user, password or query; on `anthropic` the `/v1` may be left out. Redirects are not followed", "required for a new provider"},
	{"api_key_env", "the name of the variable that holds the key, never the key; `\"\"` for no key", "no key"},
	{"api_key_command", "a list of a program and its arguments, which prints a [token that is renewed](providers.md#tokens)", ""},
	{"api_key_header", "the header for the key or token; in `Authorization` it follows `Bearer`", "the API's own"},
	{"cloud", "`azure`, `bedrock` or `vertex`: [that cloud's](providers.md#clouds) addresses and, without a key, its credentials", ""},
	{"headers", "a mapping added to each request; its values may hold `${VARIABLE}`", ""},
	{"query", "the same, for the address's query", ""},
	{"stream", "`false` asks for whole replies, except for an agent or [Windmill's loop](../windmill/loop.md)", "`true`"},
	{"reports_cost", "`true` says that each reply [states its cost](providers.md#prices), so that `--budget` needs no price", "`true` for `openrouter` and `xai`"},
	{"requests_per_minute", "a limit on calls, for all workers together", "none"},
	{"tokens_per_minute", "a limit on tokens, for all workers together", "none"},
	{"max_concurrency", "a limit on calls at once, for all workers together", "none; 1 for `ollama`"},
	{"model_limits", "those three for single models, by the name after the slash", "none"},
	{"timeout_seconds", "the longest silence in a call", "follows the attempt's limit; 600 for the judge"},
	{"max_tokens_field", "the name of the output cap in `openai-chat`: `max_tokens`, or `max_completion_tokens`, which OpenAI's reasoning models need", "`max_tokens`; the other for `openai`, and on Azure"},
}

var priceKeys = Keys{
	{"model", "`PROVIDER/NAME`", "required"},
	{"input", "the price of input", "required"},
	{"output", "the price of output", "required"},
	{"cache_read", "the price of input that is read from the cache", "that of `input`"},
	{"cache_write", "the price of input that is written to the cache", "that of `input`"},
}

var modelKeys = Keys{
	{"name", "without `/`, `,` or `@`", "required"},
	{"model", "`PROVIDER/NAME`", "required"},
	{"temperature", "0 to 2", "none is sent"},
	{"max_output_tokens", "the cap on output, sent in the API's own form", ""},
	{"reasoning_effort", "sent in the API's own form", ""},
	{"extra_body", "a mapping added to each request, without `model`, `messages`, `input` or `stream`. It is stored with the results, so it must hold no secret", ""},
	{"limits", "`turns` and `seconds` for this model's attempts", "the project's"},
	{"allow_cut_replies", "`true` scores a reply that was cut off as it is", "such a reply fails"},
}

var suiteKeys = Keys{
	{"surfaces", "as `--surface`", ""},
	{"cases", "as `--case`", ""},
	{"tags", "as `--tag`", ""},
	{"variants", "as `--variant`", "`baseline`"},
	{"agents", "as `--agent`", ""},
	{"models", "as `--model`", ""},
	{"targets", "as `--target`", ""},
	{"temperatures", "as `--temperature`", ""},
	{"reasoning_efforts", "as `--reasoning-effort`", ""},
	{"repeat", "as `--repeat`", "1"},
	{"sample", "as `--sample`", ""},
}

var agentKeys = Keys{
	{"command", "a list of the program and its arguments, which no shell reads. The program is a path, relative to the project, or a name on your PATH", "required"},
	{"api", "the API that it speaks, or a list", "any"},
	{"env", "its variables, by name", ""},
	{"read_only", "what it must read beside its own file and the system's folders", ""},
}

var packageKeys = Keys{
	{"npm", "a list of `name@version`", ""},
	{"pypi", "a list of `name==version`", ""},
}
