package script

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"

	"aievals/internal/windmill"
)

type variableBody struct {
	Path        string `json:"path"`
	Value       string `json:"value"`
	IsSecret    bool   `json:"is_secret"`
	Description string `json:"description"`
}

type resourceBody struct {
	Path        string          `json:"path"`
	Value       json.RawMessage `json:"value"`
	Type        string          `json:"resource_type"`
	Description string          `json:"description"`
}

func (c apiCall) withVariable(use func(windmill.Variable) any) any {
	if variable := get(c.session.store, c.session.variables, c.path()); variable != nil {
		return use(*variable)
	}
	return notFound("Variable %s not found", c.path())
}

func (c apiCall) withResource(use func(windmill.Resource) any) any {
	if resource := get(c.session.store, c.session.resources, c.path()); resource != nil {
		return use(*resource)
	}
	return notFound("Resource %s not found", c.path())
}

func getVariableValue(c apiCall) any {
	return c.withVariable(func(v windmill.Variable) any { return v.Value })
}

func getVariable(c apiCall) any {
	return c.withVariable(func(v windmill.Variable) any { return variableBody{v.Path, v.Value, v.IsSecret, v.Description} })
}

func variableExists(c apiCall) any {
	_, exists := c.session.Variable(c.path())
	return exists
}

func createVariable(c apiCall) any {
	var body variableBody
	if err := c.decodeToKeep(&body); err != nil {
		return err
	}
	if _, exists := c.session.Variable(body.Path); exists || !windmill.IsWorkspacePath(body.Path) {
		return badRequest("Variable %s already exists, or that is not a workspace path", body.Path)
	}
	put(c.session.store, c.session.variables, body.Path, &windmill.Variable{Path: body.Path, Value: body.Value, IsSecret: body.IsSecret, Description: body.Description})
	return plainText("variable " + body.Path + " created")
}

func updateVariable(c apiCall) any {
	return c.withVariable(func(v windmill.Variable) any {
		body := variableBody{v.Path, v.Value, v.IsSecret, v.Description}
		if err := c.decodeToKeep(&body); err != nil {
			return err
		}
		v.Value, v.IsSecret, v.Description = body.Value, body.IsSecret, body.Description
		put(c.session.store, c.session.variables, v.Path, &v)
		return plainText("variable " + v.Path + " updated")
	})
}

func getResolvedResource(c apiCall) any {
	value, err := windmill.ResolveResource(c.session, c.path())
	switch {
	case errors.Is(err, windmill.ErrNotFound):
		return notFound("%v", err)
	case err != nil:
		return badRequest("%v", err)
	}
	return value.JSON()
}

func getResourceValue(c apiCall) any {
	return c.withResource(func(r windmill.Resource) any { return r.Value })
}

func getResource(c apiCall) any {
	return c.withResource(func(r windmill.Resource) any { return resourceBody{r.Path, r.Value, r.Type, r.Description} })
}

func resourceExists(c apiCall) any {
	_, exists := c.session.Resource(c.path())
	return exists
}

// listResources leaves the values out, as a server does.
func listResources(c apiCall) any {
	query := c.request.URL.Query()
	c.session.mutex.Lock()
	defer c.session.mutex.Unlock()
	list := []resourceBody{}
	for _, path := range slices.Sorted(maps.Keys(c.session.resources)) {
		if r := c.session.resources[path]; r.Type == cmp.Or(query.Get("resource_type"), r.Type) {
			list = append(list, resourceBody{Path: r.Path, Type: r.Type, Description: r.Description})
		}
	}
	number := func(name string, fallback int) int {
		value, _ := strconv.ParseUint(query.Get(name), 10, 16)
		return cmp.Or(int(value), fallback)
	}
	page, size := number("page", 1), number("per_page", 1000)
	return list[min(len(list), (page-1)*size):min(len(list), page*size)]
}

func createResource(c apiCall) any {
	body := resourceBody{Value: json.RawMessage("null")}
	if err := c.decodeToKeep(&body); err != nil {
		return err
	}
	_, exists := c.session.Resource(body.Path)
	if exists && c.request.URL.Query().Get("update_if_exists") != "true" {
		return badRequest("Resource %s already exists", body.Path)
	}
	put(c.session.store, c.session.resources, body.Path, &windmill.Resource{Path: body.Path, Value: body.Value, Type: body.Type, Description: body.Description})
	return plainText("resource " + body.Path + " created")
}

func updateResource(c apiCall) any {
	return c.withResource(func(r windmill.Resource) any {
		body := resourceBody{Value: json.RawMessage("null")}
		if err := c.decodeToKeep(&body); err != nil {
			return err
		}
		r.Value = body.Value
		put(c.session.store, c.session.resources, r.Path, &r)
		return plainText("value of resource " + r.Path + " updated")
	})
}
