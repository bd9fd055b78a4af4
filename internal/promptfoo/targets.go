package promptfoo

import (
	"cmp"
	"embed"
	"fmt"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"aievals/internal/eval/template"
)

// bridges let a provider that was written for promptfoo answer as a command.
//
//go:embed bridge
var bridges embed.FS

var (
	replyPath = regexp.MustCompile(`^json((?:\??\.[A-Za-z_]\w*|(?:\?\.)?\[\d+\])+);?$`)
	// secretName matches the headers and fields whose values must not be written to the settings.
	secretName = regexp.MustCompile(`(?i)authorization|cookie|secret|password|(api|access|auth)[-_]?(key|token)|^(key|token)$`)
	// ownNames are what a target's template has beside the case's variables, and in their place.
	ownNames = strings.Fields("id session messages vars system tools")
)

// addTarget gives the name of the target's entry, or nothing if the provider is no application of the user's.
func (c *converter) addTarget(id string, v value) string {
	options := c.follow(v.get("config"))
	file, function := splitCode(strings.TrimPrefix(id, "python:"))
	var target object
	name := cmp.Or(slug(v.get("label").text()), slug(stem("/"+file)), "service")
	switch scheme, _, _ := strings.Cut(id, ":"); {
	case id == "echo":
		name, target = c.unique("target", id), object{"command": []string{"cat"}, "reply": "prompt"}
	case scheme == "http" || scheme == "https":
		name = c.unique("target", cmp.Or(slug(v.get("label").text()), "service"))
		target = c.service(name, id, options)
	case file != "" && !hasExtension(file, ".rb", ".go", ".sh") && scheme != "exec":
		if _, err := os.Stat(c.path(file)); err != nil {
			return ""
		}
		name = c.unique("target", name)
		target = c.bridged(c.shown(c.path(file)), function, c.hideSecrets(options, options.or(options.from(object{})).plain()))
	default:
		return ""
	}
	c.settings.Targets[name], c.takesOneText = target, c.takesOneText || id == "echo" || strings.HasPrefix(id, "http")
	return name
}

func (c *converter) bridged(file, function string, options any) object {
	program, bridge := "node", "provider.mjs"
	if hasExtension(file, ".py") {
		program, bridge = "python3", "provider.py"
	}
	place := path.Join(c.folder, "_targets", bridge)
	c.files[place], _ = bridges.ReadFile("bridge/" + bridge)
	command := []string{program, place, file}
	if function != "" {
		command = append(command, function)
	}
	// The options may hold secrets, and every user of a machine can read a command's arguments.
	return object{"command": command, "env": object{"PROVIDER_CONFIG": toJSON(options)}}
}

// hideSecrets turns {{ env.NAME }} into ${NAME}, and puts a variable in the place of what looks like a secret.
func (c *converter) hideSecrets(v value, data any) any {
	switch data := data.(type) {
	case string:
		return environment.ReplaceAllString(data, "$${$1}")
	case []any:
		for i, item := range data {
			data[i] = c.hideSecrets(v, item)
		}
	case object:
		for _, key := range slices.Sorted(maps.Keys(data)) {
			if text, _ := data[key].(string); text != "" && secretName.MatchString(key) && !template.Is(text) {
				variable := strings.ToUpper(strings.NewReplacer("-", "_", ".", "_").Replace(c.unique("variable", slug("target-"+key))))
				data[key] = "${" + variable + "}"
				c.note(v, "a secret is never copied: put the value of %s in the variable %s", key, variable)
			}
			data[key] = c.hideSecrets(v, data[key])
		}
	}
	return data
}

func (c *converter) service(name, id string, options value) object {
	request := object{"url": cmp.Or(options.get("url").text(), id), "method": strings.ToUpper(cmp.Or(options.get("method").text(), "POST"))}
	for _, key := range options.keys() {
		switch option := c.follow(options.get(key)); {
		case key == "body" && !option.isMap() && !option.isList():
			if root, err := parse(dumped.ReplaceAllString(option.text(), `$1"{{ $2 }}"`), true); err == nil {
				request[key] = option.at(root).plain()
			} else {
				c.lose(option, "a body that is not JSON")
			}
		case key == "headers" || key == "body":
			request[key] = option.plain()
		case key == "queryParams":
			request["query"] = option.plain()
		case !slices.Contains(changeNoReply, key) && !slices.Contains([]string{"url", "method", "transformResponse", "responseParser"}, key):
			c.lose(option, "the provider's %s", key)
		}
	}
	c.hideSecrets(options, request)
	if address := request["url"].(string); template.Is(address) {
		request["url"], _, _ = strings.Cut(address, "{")
		c.lose(options, "a template in the address: put its values in the target's query or body")
	}
	if request["method"] == "GET" && request["query"] == nil {
		request["query"] = object{"prompt": "{{ prompt }}"}
		c.lose(options, "a GET without queryParams: write the target's query")
	}
	isSimple := true
	c.fitRequest(options, request, func(found string) { isSimple = isSimple && printed.MatchString(found) })

	transform := options.get("transformResponse", "responseParser")
	code := strings.TrimSpace(transform.text())
	if found := replyPath.FindStringSubmatch(code); found != nil {
		return object{"http": request, "reply": strings.TrimPrefix(strings.NewReplacer("?.[", ".", "?", "", "[", ".", "]", "").Replace(found[1]), ".")}
	} else if code == "" || code == "json" || code == "text" {
		return object{"http": request, "reply": "."}
	} else if !isSimple || strings.HasPrefix(code, fileScheme) {
		c.lose(transform, "this transformResponse: the whole body is now the reply, until you set the target's reply")
		return object{"http": request, "reply": "."}
	}
	// Only JavaScript can say what the reply is, so the request is made from there.
	source, _ := bridges.ReadFile("bridge/service.mjs")
	file := path.Join(c.folder, "_targets", name+".mjs")
	c.files[file] = fmt.Appendf(source, "\nfunction transform(json, text, context) {\n  return (\n    %s\n  );\n}\n", strings.TrimSuffix(code, ";"))
	return c.bridged(file, "", request)
}

// fitRequest makes the templates in a request fit the tests, and shows each of their tags to see.
func (c *converter) fitRequest(v value, data any, see func(tag string)) any {
	switch data := data.(type) {
	case []any:
		for i, item := range data {
			data[i] = c.fitRequest(v, item, see)
		}
	case object:
		for _, key := range slices.Sorted(maps.Keys(data)) {
			data[key] = c.fitRequest(v, data[key], see)
		}
	case string:
		source := c.jinja(v, data)
		if _, err := template.Parse(source); err != nil {
			c.lose(v, "the request's %s: %v", data, err)
			return literal(data)
		}
		for _, found := range tag.FindAllString(source, -1) {
			see(found)
		}
		for _, name := range missing(source, object{"prompt": ""}) {
			if slices.Contains(ownNames, name) {
				source = regexp.MustCompile(`(\{\{\s*)`+name+`\b`).ReplaceAllString(source, "${1}vars."+name)
			}
			c.requested = append(c.requested, v.from("{{ "+name+" }}"))
		}
		return source
	}
	return data
}
