package promptfoo

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"aievals/internal/eval/template"
)

// prompt holds templates. A variant has the system message and the user's, and the cases have what lies between.
type prompt struct {
	at                 value
	name, system, user string
	between            []message
}

type message struct {
	Role    string `yaml:"role"`
	Content string `yaml:"content"`
}

func (p *prompt) templates() []*string {
	all := []*string{&p.user, &p.system}
	for i := range p.between {
		all = append(all, &p.between[i].Content)
	}
	return all
}

var (
	separator = regexp.MustCompile(`(?m)^[ \t]*---[ \t]*$`)
	// dumped is how a chat prompt that is not yet JSON puts a text in.
	dumped   = regexp.MustCompile(`(:\s*)\{\{\s*([\w.]+)\s*\|\s*dump\s*(?:\|\s*safe\s*)?\}\}`)
	chat     = regexp.MustCompile(`^\s*(- role:|\[\s*\{(?s:.*)"role")`)
	external = regexp.MustCompile(`^(exec:|langfuse://|portkey://|helicone://)`)
)

func (c *converter) readPrompts(list value) {
	items := list.list()
	if !list.given() {
		items = []value{list.from("{{prompt}}")}
	} else if list.isMap() {
		items = nil
		for _, key := range list.keys() {
			items = append(items, list.get(key).from(object{"id": key, "label": list.get(key).text()}))
		}
	}
	for _, v := range items {
		c.loseKeys(v, "a prompt's ", "config")
		raw, label := v.get("raw", "id").or(v).text(), v.get("label").text()
		if v.get("raw").given() {
			label = cmp.Or(label, v.get("id").text())
		}
		paths := c.glob(raw)
		_, err := os.Stat(paths[0])
		isFile := err == nil || strings.HasPrefix(raw, fileScheme) || !strings.ContainsAny(raw, " \n") && hasExtension(raw, ".txt", ".md", ".j2", ".json", ".yaml", ".yml")
		if code, _ := splitCode(raw); code != "" && (isFile || !strings.Contains(raw, " ")) || external.MatchString(raw) {
			c.lose(v, "the prompt %s is made by code or fetched: write its text as a variant", raw)
		} else if !isFile {
			c.addPrompt(v, label, raw)
		} else {
			for _, path := range paths {
				c.readPromptFile(v, label, path)
			}
		}
	}
}

func (c *converter) readPromptFile(v value, label, path string) {
	text, err := c.readText(path)
	if err != nil {
		c.lose(v, "a prompt: %v", err)
		return
	}
	v, label = value{file: c.shown(path), line: 1}, cmp.Or(label, stem(path))
	switch {
	case hasExtension(path, ".txt"):
		for _, part := range separator.Split(text, -1) {
			if strings.TrimSpace(part) != "" {
				c.addPrompt(v, label, strings.TrimSpace(part))
			}
			v.line += strings.Count(part, "\n")
		}
	case hasExtension(path, ".csv", ".jsonl"):
		c.lose(v, "prompts in a %s file: list them in the configuration", filepath.Ext(path))
	default:
		if data, err := c.readData(path); err == nil && isData(path) {
			text = ordered(data, 0)
		}
		c.addPrompt(v, label, text)
	}
}

func stem(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}

func (c *converter) addPrompt(v value, label, raw string) {
	p := &prompt{at: v, name: label, user: raw}
	switch _, err := parse(raw, true); {
	case chat.MatchString(raw):
		if err := c.readChat(p, raw); err != nil {
			c.lose(v, "a chat prompt: %v", err)
			return
		}
	case err == nil && strings.ContainsAny(strings.TrimSpace(raw)[:1], "[{"):
		c.lose(v, "a prompt that is JSON, and no list of messages")
		return
	case isUnclosed(raw):
		p.user = literal(raw)
	}
	c.prompts = append(c.prompts, p)
}

func isUnclosed(text string) bool {
	return unclosed.MatchString(text) && !strings.Contains(text, "endraw")
}

func (c *converter) readChat(p *prompt, raw string) error {
	root, err := parse(dumped.ReplaceAllString(raw, `$1"{{ $2 }}"`), !strings.HasPrefix(strings.TrimSpace(raw), "-"))
	if err != nil {
		return errors.New("a template makes its list of messages: write them as a case's messages or follow_ups")
	}
	var all []message
	for _, m := range p.at.at(root).list() {
		role, content := m.get("role").text(), m.get("content")
		if len(m.keys()) != 2 || content.text() == "" || !slices.Contains([]string{"system", "user", "assistant"}, role) {
			return errors.New("only text from the system, the user and the assistant is carried: write the rest as a case's messages")
		}
		text := content.text()
		if strings.HasPrefix(text, fileScheme) {
			if text, err = c.readText(c.path(text)); err != nil {
				return err
			}
		}
		all = append(all, message{role, text})
	}
	if len(all) == 0 || all[len(all)-1].Role != "user" {
		return errors.New("its last message is not the user's")
	}
	if p.user, all = all[len(all)-1].Content, all[:len(all)-1]; len(all) > 0 && all[0].Role == "system" {
		p.system, all = all[0].Content, all[1:]
	}
	p.between = all
	return nil
}

// fitPrompts turns the prompts into Jinja. It drops those that no test can fill, and then the tests that cannot fill the rest.
func (c *converter) fitPrompts() {
	var sets []object
	for _, t := range c.tests {
		sets = append(sets, t.vars)
	}
	var kept []*prompt
	for _, p := range c.prompts {
		for _, source := range p.templates() {
			*source = c.jinja(p.at, *source, sets...)
		}
		if len(kept) > 0 && !slices.Equal(p.between, kept[0].between) {
			c.lose(p.at, "a prompt whose earlier messages differ from the first prompt's: a variant holds only the system message and the user's last")
			continue
		}
		faults := map[*test]error{}
		for _, t := range c.tests {
			if err := c.try(p, t.vars); err != nil {
				faults[t] = err
			}
		}
		if len(faults) > 0 && len(faults) == len(c.tests) {
			c.lose(p.at, "a prompt: %v", faults[c.tests[0]])
			continue
		}
		kept = append(kept, p)
		c.tests = slices.DeleteFunc(c.tests, func(t *test) bool {
			if faults[t] != nil {
				c.lose(t.at, "a test that cannot fill the prompt at %s:%d: %v", p.at.file, p.at.line, faults[t])
			}
			return faults[t] != nil
		})
	}
	c.prompts = kept
}

func (c *converter) try(p *prompt, vars object) error {
	for _, source := range p.templates() {
		if err := c.supply(p.at, *source, vars); err != nil {
			return err
		}
		switch text, err := template.Text(*source, vars); {
		case err != nil:
			return err
		case source != &p.system && strings.TrimSpace(text) == "":
			return errors.New("a message is empty")
		case source == &p.user && chat.MatchString(text):
			return errors.New("a variable holds a list of messages: write them as the case's messages")
		}
	}
	return nil
}
