package toolchain

import (
	"path/filepath"
	"runtime"
)

// The coding agents come from their makers' packages for this platform, which need no install script and no Node.js.
var (
	// ClaudeCode is Anthropic's agent.
	ClaudeCode = Register(agentTool("claude-code", "2.1.358", libcPlatform(), "@anthropic-ai/claude-code-"+libcPlatform(), "claude", map[string]string{
		"darwin-arm64":     "sha512-ygAGn2BPSlrr3kACiuPG5P3keIb4MEJaUFVWIdquH2Y+3cTrIwWKCowp1HqBfQi3UUS+q0YCMK0v3LqucM0Q2A==",
		"darwin-x64":       "sha512-4+KFh39Rxp5rUTftGUZS4abMb0rtfyhvRVd/6NWoktIBsE+lmfMMVMmGipq1NKS+oUIRRyvpqfkBM54PYA9quw==",
		"linux-arm64":      "sha512-Ygp6cwBQruDgABJMGuNqU9vzBke06TY2XnS6TWr+7LgQfiKSBwqrrTFmKCICdVQRZIw1+Z8OToxAMqvUq+caEg==",
		"linux-x64":        "sha512-hJzq7K+oWwLZAe6VlpCAvk2WE3ZQKybzSveBE3a+9VD5ICQHkoc+J5wu1aiabJuTafMImHES9i9CQYI6LfF1KA==",
		"linux-arm64-musl": "sha512-5Pep2fW9+VIUCm02ZZGPMealGtbLFRvCQQFboxEml0q3SxGb4UXFzBtRb5LKW27aqBVRjmW40K/06P6ADmOGdA==",
		"linux-x64-musl":   "sha512-4tCEWyxuCRkLzTjMtkGpLcbHZPBKBbZ0Wv/EgXGQEln1CGYOmo1Vv6lJ50dzXUAMryX0qF7YQp/BMDDna7eqxA==",
	}))

	// Codex is OpenAI's agent.
	Codex = Register(codexTool("0.177.3", map[string]string{
		"darwin-arm64": "sha512-/4rFPacshtHKmpRinmg62hWbwsz0B6Wyg9obRGdqMxrRzMMIGIgaqudqZ7mJQY2GbOa7dG251WDX8Lwq1zGEow==",
		"darwin-x64":   "sha512-ofzyeHvPpOqMtcl0W1pz3SqaC4mPsHNUe+w5agMqPE+ru1exL+w3JWpvoyxUCo5X/koE7LwvvWW0zbJPtVSR+A==",
		"linux-arm64":  "sha512-UKpOueFYuSQzb9g004tLHgrGbTTBSQ9NVU5AOLxI+urQkaXayKKrEUj5SJtnmdmm8ADSboSICNIT3EUplwoXPA==",
		"linux-x64":    "sha512-l6avzBA53njl5CfebGNa2PN/sYb7QrNMgb598P9SRgpGmemNGVrt3IeW8Ov4ZCsZdMzkoZvl897mBzR+RjzRmg==",
	}))

	// Opencode is an agent for any provider. Its builds for macOS are held to the registry's own hash.
	Opencode = Register(agentTool("opencode", "1.19.5", libcPlatform(), "opencode-"+libcPlatform(), "bin/opencode", map[string]string{
		"darwin-arm64":   "",
		"darwin-x64":     "",
		"linux-arm64":    "sha512-u2HFRI6v1nNMVKiV34An8XrGBxJeZ+RCg2tYu3SqlGODKqKsr5RoEbaX1tnsfGb+rETh9AJVX9kS8dSZXPufsA==",
		"linux-x64":      "sha512-i1qh7VooLGML9xX6ud93y0JA8j/1aPeDYRKjsmYXrJX1TjIWHgBBMkEbEJPZthpWbsJg//XfBgR6Kb7+NPaJiQ==",
		"linux-x64-musl": "sha512-y6nUbH3ViajN37KaVVy0/KnWv/i48Bx5QPv9Ul9ONJya1ossV7CHVb+ZNFc61M5GqlVtjCvZV7T0eBMqhJG7mg==",
	}))

	// Ripgrep is what agents search with. opencode cannot even load a skill without it.
	Ripgrep = Register(agentTool("ripgrep", "1.18.0", npmPlatform(), "@vscode/ripgrep-"+npmPlatform(), "bin/rg", map[string]string{
		"darwin-arm64": "sha512-r3ktHSvbFycQNF6sl7sNDPocpsI7J+mEzh1IaZFkY0spm3k2Z9t8hPAeOK7+p0l6p6/swkQC14XWX01low+94Q==",
		"darwin-x64":   "sha512-25b4gWbL138dGuQU244ebCKKc0q05ULBMoFSz9oAEUHNeqK/lOJViDS7DRvbDazzAzSEdan391Znks/R5mkaTQ==",
		"linux-arm64":  "sha512-lQ/5zTG++U0E3IhVgS4EPTTn/U4okncaRMM5GOFfOYZywS4nuD31GhkHbNYlDk5CuDC68+hYJ0/eQeyCKJDA+g==",
		"linux-x64":    "sha512-mQ3bVrUpnD2vs7QT0vX90Lt0cnUq467uFtEktIdsJJmW296RoSULRGqWgzG1AKxyBpNDD6l4ZO4qKf6SgyC23Q==",
	}))
)

// WindmillCLI is the wmill command. Its Executable is JavaScript, for Bun to run.
var WindmillCLI = Register(Tool{
	Name: "windmill-cli", Version: "1.819.0", Purpose: "the cli surface", OnDemand: true,
	NPM: []Package{
		{"windmill-cli", "1.819.0", "sha512-/sxOQRPWjBxuoVBKutLxy1ZX/EYifgyVahLbzNsf2xWR5IJJ3qim9p/Y5jJL3caai1PbmeY/LLQrjK6JAr3Nig=="},
	},
	Executable: filepath.Join("node_modules", "windmill-cli", "esm", "main.js"),
})

func agentTool(name, version, platform, npmName, executable string, integrity map[string]string) Tool {
	tool := Tool{Name: name, Version: version, Purpose: "the cli surface", OnDemand: true, Executable: filepath.Join("node_modules", npmName, executable)}
	if hash, known := integrity[platform]; known {
		tool.NPM = []Package{{npmName, version, hash}}
	}
	return tool
}

// codexTool differs because Codex publishes each platform's build as a version of one package.
func codexTool(version string, integrity map[string]string) Tool {
	target := map[string]string{"amd64": "x86_64", "arm64": "aarch64"}[runtime.GOARCH] +
		map[string]string{"linux": "-unknown-linux-musl", "darwin": "-apple-darwin"}[runtime.GOOS]
	tool := agentTool("codex", version, npmPlatform(), "@openai/codex", filepath.Join("vendor", target, "bin", "codex"), integrity)
	for i := range tool.NPM {
		tool.NPM[i].Version += "-" + npmPlatform()
	}
	return tool
}

func npmPlatform() string {
	return runtime.GOOS + "-" + map[string]string{"amd64": "x64", "arm64": "arm64"}[runtime.GOARCH]
}

func libcPlatform() string {
	if musl() {
		return npmPlatform() + "-musl"
	}
	return npmPlatform()
}
