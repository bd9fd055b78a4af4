package page

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"aievals/internal/project/input/document"
	"aievals/internal/windmill"
)

// viewer is who has the page open, as in the ctx of browser/window.ts. The author is the user that scripts run as.
var viewer = map[string]*document.Value{
	"username": document.NewString("user"), "email": document.NewString("user@example.com"), "author": document.NewString("admin@example.com"),
	"groups": document.NewArray(), "workspace": document.NewString("evals"),
}

var withoutReferences = strings.NewReplacer("$res:", "(a page may not pass a resource) ", "$var:", "(a page may not pass a variable) ")

// Received gives the arguments as the server hands them to a runnable. It fills in who the viewer is, and spoils references
// to resources and variables, since a viewer could otherwise read any that the app's author can.
func (c Call) Received(runnable *windmill.Runnable) json.RawMessage {
	args, err := document.ParseJSON(c.Args)
	if err != nil || runnable == nil {
		return c.Args
	}
	for _, field := range runnable.Context {
		args = args.With(field.Key, document.NewString("$ctx:"+field.Value.Text()))
	}
	for _, arg := range args.Fields() {
		text, raw := arg.Value.Text(), string(arg.Value.JSON())
		allowed := strings.HasPrefix(text, "$res:") && slices.Contains(runnable.UserResources, arg.Key)
		if about, ok := strings.CutPrefix(text, "$ctx:"); ok {
			args = args.With(arg.Key, cmp.Or(viewer[about], arg.Value))
		} else if !allowed && (strings.Contains(raw, `"$res:`) || strings.Contains(raw, `"$var:`)) {
			// Plain words within JSON's strings leave it valid.
			spoilt, _ := document.ParseJSON([]byte(withoutReferences.Replace(raw)))
			args = args.With(arg.Key, spoilt)
		}
	}
	return args.JSON()
}
