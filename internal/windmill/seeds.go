package windmill

import (
	"strings"

	"aievals/internal/run/filetree"
)

// DatatableSeeds maps the name of each datatable to the SQL that creates it, which a tree keeps in datatables/NAME.sql.
// The wmill CLI has no file for this.
func DatatableSeeds(tree filetree.Tree) map[string]string {
	seeds := map[string]string{}
	for file, sql := range tree.Sub("datatables") {
		if name, ok := strings.CutSuffix(file, ".sql"); ok && !strings.Contains(name, "/") {
			seeds[name] = string(sql)
		}
	}
	return seeds
}

// DatabaseSeedFile names the file whose SQL creates the database that a resource points at.
func DatabaseSeedFile(resourcePath string) string {
	return resourcePath + ".resource.sql"
}
