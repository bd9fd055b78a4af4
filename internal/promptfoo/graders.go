package promptfoo

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	// outOfReach matches what a grader has in promptfoo and lacks in the sandbox.
	outOfReach = regexp.MustCompile(`\b(tokenUsage|logProbs|readFileSync|readFile|process\.env|os\.environ|os\.getenv)\b|\b(fetch|open)\(|` +
		`(context|providerResponse|test)\??(\.|\[["']|\.get\(["'])(metadata|trace|provider|raw|cost)\b`)
	importsBeside = regexp.MustCompile(`(from|import|require)\s*\(?\s*["']?\.`)
	declares      = regexp.MustCompile(`^(const|let|var)\s`)
)

func script(code string) object {
	return object{"javascript": code, "crash_fails": true}
}

// grader carries an assertion as code.
func (c *converter) grader(a assertion) (object, error) {
	if a.kind != "javascript" && a.kind != "python" {
		predicate, err := predicateOf(a)
		return script(transformed(predicate, a.transforms)), err
	}
	if c.parsesReply {
		a.transforms = append([]string{"JSON.parse(output)"}, a.transforms...)
	}
	code := strings.TrimRight(a.text(), " \t\n")
	file, function := splitCode(code)
	isFile, needsObject := file != "" && strings.HasPrefix(code, fileScheme), strings.ReplaceAll(strings.Join(a.transforms, ""), "output.trim()", "") != ""
	switch {
	case code == "":
		return nil, errors.New("it has no code")
	case a.not:
		return nil, errors.New("a grader cannot be negated: change what it returns")
	case needsObject && (isFile || a.kind == "python"):
		return nil, errors.New("a grader in a file or in Python gets the reply as text, without a transform or parsing")
	}
	source := code
	if isFile {
		var err error
		if source, err = c.readText(c.path(file)); err != nil {
			return nil, err
		}
		code = strings.TrimSuffix(c.borrow(a.at, c.path(file), source)+":"+function, ":")
	} else if needsObject {
		code = transformed(code, a.transforms)
	}
	if found := outOfReach.FindString(source); found != "" {
		c.lose(a.at, "the grader is carried, but uses %s, and gets only the reply, the prompt, its config and the variables", strings.TrimSuffix(found, "("))
	}
	entry := object{a.kind: code, "crash_fails": true}
	for _, key := range []string{"threshold", "config"} {
		if v := a.at.get(key); v.given() {
			entry[key] = v.plain()
		}
	}
	return entry, nil
}

// borrow gives a grader's path from the cases' folder. One outside the project is copied, since a case cannot reach it.
func (c *converter) borrow(v value, file, source string) string {
	inProject := filepath.ToSlash(c.shown(file))
	if filepath.IsLocal(inProject) {
		c.borrowed[inProject] = []byte(source)
		return "../../" + inProject
	}
	if importsBeside.MatchString(source) || hasExtension(file, ".py") && len(c.glob(filepath.Join(filepath.Dir(file), "*.py"))) > 1 {
		c.lose(v, "the grader lies outside the project, and is copied without any module beside it")
	}
	copied := path.Join("_graders", strings.ReplaceAll(strings.TrimLeft(inProject, "./"), "../", ""))
	c.files[path.Join(c.folder, copied)] = []byte(source)
	return copied
}

// transformed gives code that sees the reply as the transforms leave it. As in promptfoo, several lines are a function's body.
func transformed(code string, transforms []string) string {
	call := func(code, argument string) string {
		if code = strings.TrimRight(code, "; \n"); strings.Contains(code, "\n") {
			code = "{\n" + code + "\n}"
		} else if last := strings.LastIndex(code, ";") + 1; declares.MatchString(code) {
			code = "{ " + code[:last] + " return " + code[last:] + " }"
		} else {
			code = "(" + code + ")"
		}
		return fmt.Sprintf("((output) => %s)(%s)", code, argument)
	}
	if len(transforms) == 0 {
		return code
	}
	argument := "output"
	for _, transform := range transforms {
		argument = call(transform, argument)
	}
	return call(code, argument)
}

// predicateOf writes an assertion on text as a JavaScript expression.
func predicateOf(a assertion) (code string, err error) {
	text, wanted := "output", toJSON(a.text())
	if len(a.transforms) > 0 {
		text = `(typeof output === "string" ? output : JSON.stringify(output))`
	}
	switch name, mode, _ := strings.Cut(a.kind, "-"); {
	case a.kind == "is-json" && a.value == nil:
		code = fmt.Sprintf("(() => { try { JSON.parse(%s); return true } catch { return false } })()", text)
	case a.kind == "word-count":
		exactly := a.at.from(a.value)
		low, high := cmp.Or(exactly.get("min").or(exactly).text(), "0"), cmp.Or(exactly.get("max").or(exactly).text(), "Infinity")
		if !exactly.given() || !numeral.MatchString(low) || high != "Infinity" && !numeral.MatchString(high) {
			return "", errors.New("expected a number, or min and max")
		}
		code = fmt.Sprintf(`((words) => words >= %s && words <= %s)(%s.match(/\S+/g)?.length ?? 0)`, low, high, text)
	case a.kind == "levenshtein" && numeral.MatchString(cmp.Or(a.at.get("threshold").text(), "5")):
		code = fmt.Sprintf(`((wanted) => %s.split("").reduce((above, letter, i) => wanted.reduce((row, other, j) => `+
			`(row.push(Math.min(row[j] + 1, above[j + 1] + 1, above[j] + (letter !== other))), row), [i + 1]), [...Array(wanted.length + 1).keys()]).at(-1))(%s.split("")) <= %s`,
			text, wanted, cmp.Or(a.at.get("threshold").text(), "5"))
	case mode == "json" || a.kind == "equals" && (a.at.get("value").isMap() || a.at.get("value").isList()):
		return "", errors.New("this check on JSON cannot be negated, weighed or transformed")
	case a.kind == "equals":
		code = fmt.Sprintf("%s === %s", text, wanted)
	case a.text() == "" || a.text() == "[]":
		return "", errors.New("it has no value, or no check does that")
	case name == "contains" || name == "icontains":
		texts, lower := []string{a.text()}, map[string]string{"icontains": ".toLowerCase()"}[name]
		if mode != "" {
			texts = a.texts()
		}
		code = fmt.Sprintf("%s.%s((part) => %s%s.includes(part%[4]s))", toJSON(texts), cmp.Or(map[string]string{"any": "some"}[mode], "every"), text, lower)
	case a.kind == "starts-with":
		code = fmt.Sprintf("%s.startsWith(%s)", text, wanted)
	case a.kind == "regex":
		code = fmt.Sprintf("new RegExp(%s).test(%s)", wanted, text)
	default:
		return "", errors.New("it cannot be negated, weighed or transformed")
	}
	if a.not {
		code = "!(" + code + ")"
	}
	return code, nil
}
