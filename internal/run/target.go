package run

import "strings"

// The surfaces on which the answers come from something of the user's own.
const (
	SurfaceTarget  Surface = "target"
	SurfaceReplies Surface = "replies"
)

// ContextFile holds, beside ReplyFile, what an application retrieved for its answer.
const ContextFile = "context"

// Redacted stands where a secret was cut out of an application's answer.
const Redacted = "[redacted]"

// targetPrefix cannot begin the name of a provider in the settings.
const targetPrefix = "target:"

// TargetModel stands for a target in its arms. Each is a provider of its own, so that it has its own lanes and limits.
func TargetModel(name string) Model {
	return Model{Name: name, Provider: targetPrefix + name, ID: name}
}

// TargetOf names the target that a provider stands for, if it does.
func TargetOf(provider string) (name string, ok bool) {
	return strings.CutPrefix(provider, targetPrefix)
}

// IsUsersOwn reports whether the answers on a surface come from a target or a file, and not from a model that we call.
func (s Surface) IsUsersOwn() bool {
	return s == SurfaceTarget || s == SurfaceReplies
}
