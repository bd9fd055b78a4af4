module aievals

go 1.26.0

// Cases and results may hold Go files, which are data.
ignore (
	./cases
	./results
	node_modules
)

require (
	github.com/bmatcuk/doublestar/v4 v4.10.7
	github.com/stretchr/testify v1.12.1
)

require go.yaml.in/yaml/v3 v3.0.5 // indirect
