package project

import "slices"

// TemplateService is the starter project that tests a target.
const TemplateService = "service"

func init() {
	templates = slices.Insert(templates, len(templates)-1, [2]string{TemplateService, "your own application, as an HTTP service or a command"})
}
