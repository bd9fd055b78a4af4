package lint

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Windmill has two cron parsers, chosen by cron_version. This accepts what either does, which Go's libraries do not:
// they know neither L, W and # nor a year.
var (
	cronFields = []struct {
		name        string
		least, most int
		words       string
	}{
		{"second", 0, 59, ""}, {"minute", 0, 59, ""}, {"hour", 0, 23, ""}, {"day of the month", 1, 31, ""},
		{"month", 1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"},
		{"day of the week", 0, 7, "sun mon tue wed thu fri sat"}, {"year", 1970, 2100, ""},
	}
	cronNicknames = []string{"@yearly", "@annually", "@monthly", "@weekly", "@daily", "@hourly"}
	cronItem      = regexp.MustCompile(`^(?:[*?]|lw?|(\d+|[a-z]{3,9})(?:-(\d+|[a-z]{3,9}))?(?:[lw]|#[1-5l])?)(?:/0*[1-9]\d*)?$`)
)

func checkCron(text string) error {
	parts := strings.Fields(strings.ToLower(text))
	if len(parts) == 1 && slices.Contains(cronNicknames, parts[0]) {
		return nil
	}
	if len(parts) != 6 && len(parts) != 7 {
		return fmt.Errorf("%q has %d fields, and Windmill's cron has six, the seconds first", text, len(parts))
	}
	for i, part := range parts {
		field := cronFields[i]
		legal := func(value string) bool {
			if n, err := strconv.Atoi(value); err == nil {
				return field.least <= n && n <= field.most
			}
			return value == "" || len(value) >= 3 && slices.Contains(strings.Fields(field.words), value[:3])
		}
		for item := range strings.SplitSeq(part, ",") {
			if match := cronItem.FindStringSubmatch(item); match == nil || !legal(match[1]) || !legal(match[2]) {
				return fmt.Errorf("%q is no %s, which goes from %d to %d", item, field.name, field.least, field.most)
			}
		}
	}
	return nil
}
