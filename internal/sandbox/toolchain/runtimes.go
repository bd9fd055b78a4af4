package toolchain

import (
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"aievals/internal/run"
)

const bunVersion = "1.5.0"

var bunIntegrity = map[string]string{
	"darwin-aarch64":     "sha512-4TxAYZCfVYcbjWLSCJQHnSHy6MO+XcVeyntguKYiUZfuYsQAVb3M0urLb4e6GkUosL6r3hfbZUwvjKTiG3uNNQ==",
	"darwin-x64":         "sha512-89GflEv5byPV6J6z+Zxu0l6HOxoNp69bY1gDezNp9Cxjb1Oy+ZHf8+9XrOfEdPxgAItKGsQBzaJTGtHdFYEJRg==",
	"linux-aarch64-musl": "sha512-uHMFw7IYa4SdOzGx2VOspHzhfnokhjDzijTBIXmLDLMlhruztINa8fPrglLXcO+NW72EczF1u/Uh6mFKs+tizQ==",
	"linux-aarch64":      "sha512-2wuCl4uzDRyEcce91YcO/znzgCJPHNQ4tWp8tA24hreFW0jVlOwochNZ4ikPQ7rLFuh13ZpnWj766m3JcrVYhQ==",
	"linux-x64-musl":     "sha512-GMoAjsyAqgmE/8oOvyzs836TnfCbdzm3lH1ydY8W3SfttCw8WyfgrN/NSGep9umWH9wNYsjxHNv/IBXpDgTarA==",
	"linux-x64":          "sha512-D42dKQKqEJGGJ7ECSHkF8BV2M/nTP6ZJPr1p1ph3LHo79R4WPicLRDewd9O7yLRnExExNmr033YebWE8INHAPg==",
}

// Bun is installed from its makers' package for this platform, which needs no install script.
var Bun = Register(bunTool())

// BunFlags go before the file that Bun is to run. Without --no-install, it would try to download whatever that imports.
func BunFlags() []string {
	return []string{"run", "--no-install", "--no-env-file"}
}

// BunEnvironment keeps Bun from writing a cache, and from reporting to its makers.
func BunEnvironment() []string {
	return []string{"BUN_RUNTIME_TRANSPILER_CACHE_PATH=0", "DO_NOT_TRACK=1"}
}

// WindmillClient is the library that TypeScript scripts import.
var WindmillClient = Register(Tool{
	Name: "windmill-client", Version: "1.818.0", Purpose: "TypeScript scripts that import it",
	NPM: []Package{
		{"windmill-client", "1.818.0", "sha512-urirAkKRdCYAFeqS2GUbmD8NcgpP2V2/hoeQ1b6ZlDloSroPu704OjemPdWNOi39BKrvS7xoBs8xFH7u12S8tg=="},
	},
})

// Wmill is the library that Python scripts import.
var Wmill = Register(Tool{
	Name: "wmill", Version: "1.850.0", Purpose: "Python scripts that import it",
	PyPI: []Package{
		{"wmill", "1.850.0", "sha256:21fc6fe83cb4dd2dba57e01e3f03678f7785db526e236f683febe9b43857b99a"},
		{"anyio", "4.16.0", "sha256:c66ae634e0b8228396b801741beb3294326d4b6102f7bba4041c0dfb58c29026"},
		{"certifi", "2026.10.19.post1", "sha256:1324c476b4811eff41a8bc2122cd0bbd4d9c7234c725446d99ab1612b3a7fdd2"},
		{"exceptiongroup", "1.3.2", "sha256:41c6a70dfec22050d3d8b43386b059a4dc0bca3f3d40a40971cb206fff1785af"},
		{"h11", "0.16.0", "sha256:63cf8bbe7522de3bf65932fda1d9c2772064ffb3dae62d55932da54b31cb6c86"},
		{"httpcore", "1.0.9", "sha256:2d400746a40668fc9dec9810239072b40b4484b640a8c38fd654a024c7a1bf55"},
		{"httpx", "0.29.0", "sha256:6734dcf742ced6e8018e45d3f9f7728975b6b3e1085a24f3e2c056069d858bd1"},
		{"idna", "3.22", "sha256:31a31af1332d71003834bba75d6ace36b5c68932a27e803d745d3fb0e78988e4"},
		{"typing_extensions", "4.16.0", "sha256:481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8"},
	},
})

// PGlite is PostgreSQL compiled to WebAssembly.
var PGlite = Register(Tool{
	Name: "pglite", Version: "0.6.4", Purpose: "datatables",
	NPM: []Package{
		{"@electric-sql/pglite", "0.6.4", "sha512-iRuBmkwJ0/vjJ9YQDJC1kk5s1eZI+hiNE9bvLXF7FaO0nvLyYc31l4sek+oDmBkBYz8rJp/XK6gg3SnTdNs0vQ=="},
	},
})

func bunTool() Tool {
	platform := runtime.GOOS + "-" + map[string]string{"amd64": "x64", "arm64": "aarch64"}[runtime.GOARCH]
	if musl() {
		platform += "-musl"
	}
	name := "@oven/bun-" + platform
	tool := Tool{Name: "bun", Version: bunVersion, Purpose: "TypeScript scripts", Executable: filepath.Join("node_modules", name, "bin", "bun")}
	if integrity, known := bunIntegrity[platform]; known {
		tool.NPM = []Package{{name, bunVersion, integrity}}
	}
	return tool
}

// musl reports whether this Linux lacks glibc, as Alpine does.
var musl = sync.OnceValue(func() bool {
	return runtime.GOOS == "linux" && exists("/etc/alpine-release")
})

// OfferedNPM is the tool that holds an offer's npm packages. It has none if the offer has none.
func OfferedNPM(offer run.Offer) Tool {
	tool := Tool{Name: "offered npm packages", Purpose: "TypeScript scripts that import them"}
	for _, spec := range offer.NPM {
		at := max(strings.LastIndex(spec, "@"), 0)
		tool.NPM = append(tool.NPM, Package{Name: spec[:at], Version: strings.TrimPrefix(spec[at:], "@")})
	}
	return tool
}

// OfferedPyPI is the tool that holds an offer's PyPI packages. It has none if the offer has none.
func OfferedPyPI(offer run.Offer) Tool {
	tool := Tool{Name: "offered PyPI packages", Purpose: "Python scripts that import them"}
	for _, spec := range offer.PyPI {
		name, version, _ := strings.Cut(spec, "==")
		tool.PyPI = append(tool.PyPI, Package{Name: name, Version: version})
	}
	return tool
}
