package lint

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"aievals/internal/run"
)

func TestApps(t *testing.T) {
	const at = " f/a/x__raw_app/"
	for name, c := range map[string]struct {
		files    files
		findings []string
	}{
		"good": {files: files{
			"index.tsx": `import { createRoot } from "react-dom/client"; import App from "./parts/App.js"; import "./index.css"
				createRoot(document.body).render(<App />)`,
			"parts/App.tsx": `import { backend as api, backendAsync } from "../wmill"; import styles from "./a.module.css"; import data from "/data"
				export default () => <p className={styles.a} onClick={() => [api.save({}), backendAsync["tax"](), api[data.key], "backend.quoted"]}>backend.text</p>
				export const other = (api) => api.local()`,
			"parts/a.module.css": ".a { color: red }", "data.json": `{"key": "save"}`, "unused.tsx": "not ( reached",
			"index.css":        `@import url("https://fonts.example/a.css"); a { fill: url(#b) }`,
			"backend/tax.yaml": "{type: script, path: f/shop/tax, fields: {db: {type: static, value: $res:f/shop/db}}}",
		}},
		"svelte": {files: files{
			"index.ts":   `import { mount } from "svelte"; import App from "./App.svelte"; mount(App, {})`,
			"App.svelte": "<p>\n</p><script lang=\"ts\">import { backend } from './wmill'\nbackend.gone()</script>",
		}, findings: []string{"grounding" + at + "App.svelte:3: backend.gone names no runnable"}},
		"destructured": {files: files{
			"index.tsx": "import { backend } from './wmill'\nconst { save, load: read, gone, ...rest } = backend; let later",
		}, findings: []string{"grounding" + at + "index.tsx:2: backend.gone names no", "grounding" + at + "index.tsx:2: backend.load names no"}},
		"no entry": {files: files{"App.tsx": ""}, findings: []string{"parse" + at + "index.tsx: the app's entry point does not exist"}},
		"broken": {files: files{"index.tsx": "import './App'\nimport './gone'", "App.tsx": "\n<a></b>", "package.json": "{,}", "backend/bad.ts": "export const a = 1"}, findings: []string{
			"parse" + at + "backend/bad.ts: it exports no function main", "parse" + at + "package.json: ", "parse" + at + "App.tsx:2: Unexpected closing",
			"parse" + at + "index.tsx:2: ./gone is no file of the app",
		}},
		"no such export": {files: files{"index.tsx": "import { run } from 'wmill'\nrun()"}, findings: []string{"parse" + at + "index.tsx:1: No matching export"}},
		"ungrounded": {files: files{
			"index.tsx":        "import { backend } from 'wmill'; import 'recharts/x'; import '@acme/dates'\nconst later = backend.load",
			"backend/run.yaml": "{type: flow, path: f/a/gone}",
		}, findings: []string{
			"grounding" + at + "backend/run.yaml: the flow f/a/gone", "grounding" + at + "index.tsx: the package recharts is not on offer", "grounding" + at + "index.tsx:2: backend.load names no",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c.files["raw_app.yaml"], c.files["backend/save.ts"] = "summary: An app", "export function main() {}"
			r := request(run.KindApp, nil)
			r.Files = c.files.tree().Under("f/a/x__raw_app")
			requireFindings(t, lintRequest(t, r), c.findings...)
		})
	}
}

// In this process, so that the sandbox cannot be what keeps the file out.
func TestTheBundlerReadsNoDisk(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "real.js"), []byte("import 'from-disk'"), 0o644))
	for _, source := range []string{"import '" + dir + "/real.js'", "import '../.." + dir + "/real'", "import(`../.." + dir + "/${name}.js`)"} {
		built := bundleFrontend(files{"index.tsx": source}.tree(), "index.tsx")
		require.Empty(t, built.Packages, source)
		require.NotEmpty(t, built.Errors, source)
	}
}
