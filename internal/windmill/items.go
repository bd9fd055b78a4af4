package windmill

import (
	"encoding/json"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"aievals/internal/project/input/document"
	"aievals/internal/run/filetree"
)

// Resource is a name.resource.yaml.
type Resource struct {
	Path, File, Type, Description string
	// Value may hold references: see ResolveResource.
	Value json.RawMessage
}

// ResourceType is a name.resource-type.yaml.
type ResourceType struct {
	Name, File, Description string
	Schema                  json.RawMessage
}

// Variable is a name.variable.yaml. A secret's value is plain text here.
type Variable struct {
	Path, File, Value, Description string
	IsSecret                       bool
}

// Target is the script or flow that a schedule or trigger starts.
type Target struct {
	ScriptPath string
	IsFlow     bool
}

// Schedule is a name.schedule.yaml.
type Schedule struct {
	Path, File string
	Target
	// Cron is the field called schedule.
	Cron, Timezone string
	// Document is the whole file.
	Document *document.Value
}

// Trigger is a name.KIND_trigger.yaml.
type Trigger struct {
	Path, File string
	// Kind is http, kafka and so on.
	Kind string
	Target
	// Document is the whole file.
	Document *document.Value
}

// TriggerFields lists, by kind, the fields for which a server has no default.
var TriggerFields = map[string][]string{
	"http":      {"route_path", "http_method", "authentication_method"},
	"websocket": {"url"},
	"kafka":     {"kafka_resource_path", "group_id", "topics"},
	"nats":      {"nats_resource_path", "subjects"},
	"postgres":  {"postgres_resource_path"},
	"mqtt":      {"mqtt_resource_path", "subscribe_topics"},
	"amqp":      {"amqp_resource_path", "queue_name"},
	"sqs":       {"aws_resource_path", "queue_url"},
	"gcp":       {"gcp_resource_path", "topic_id"},
	"azure":     {"azure_resource_path"},
	"email":     {"local_part"},
}

// TriggerKinds lists every kind, in order.
func TriggerKinds() []string {
	return slices.Sorted(maps.Keys(TriggerFields))
}

var itemFile = regexp.MustCompile(`^(.+)\.(resource|resource-type|variable|schedule|[a-z0-9]+_trigger)\.(?:yaml|json)$`)

// addItem indexes a file that holds a resource, resource type, variable, schedule or trigger, and ignores any other.
// An item with a problem is indexed too, so that one mistake is not also reported as a missing item.
func (w *Workspace) addItem(tree filetree.Tree, file string) error {
	match := itemFile.FindStringSubmatch(file)
	if match == nil || insideItem(file) || (match[2] != "resource-type" && !IsWorkspacePath(file)) {
		return nil
	}
	itemPath, kind := match[1], match[2]
	r, root := open(tree, file)
	switch kind {
	case "resource":
		root.require("resource_type")
		w.Resources[itemPath] = &Resource{itemPath, file, root.text("resource_type"), root.text("description"), root.Get("value").JSON()}
	case "resource-type":
		name := path.Base(itemPath)
		w.ResourceTypes[name] = &ResourceType{name, file, root.text("description"), root.raw("schema")}
	case "variable":
		root.require("value")
		w.Variables[itemPath] = &Variable{itemPath, file, root.text("value"), root.text("description"), root.flag("is_secret")}
	case "schedule":
		root.require("schedule", "timezone")
		w.Schedules[itemPath] = &Schedule{itemPath, file, target(root), root.text("schedule"), root.text("timezone"), root.Value}
	default:
		w.Triggers[itemPath+"."+kind] = &Trigger{itemPath, file, strings.TrimSuffix(kind, "_trigger"), target(root), root.Value}
	}
	return r.err()
}

func target(root object) Target {
	root.require("script_path", "is_flow")
	return Target{root.text("script_path"), root.flag("is_flow")}
}
