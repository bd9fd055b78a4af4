version: "2"
run:
  allow-parallel-runners: true
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, misspell, nolintlint, revive, unconvert]
  exclusions:
    presets: [std-error-handling]
  settings:
    misspell:
      # It takes the end of "cuánto" for a word.
      ignore-rules: [cancelled, nto]
    depguard:
      rules:
        windmill-is-plugged-in:
          files: ["!$test", "!**/internal/windmill/**", "!**/internal/parts/**"]
          deny:
            - {pkg: aievals/internal/windmill, desc: only package parts may import Windmill}
        brokers:
          files: ["!$test", "!**/internal/fleet/**"]
          deny:
            - {pkg: github.com/nats-io, desc: only fleet may use a broker}
            - {pkg: github.com/hibiken/asynq, desc: only fleet may use a broker}
            - {pkg: github.com/redis, desc: only fleet may use a broker}
        scoring-knows-no-sweep:
          files: ["!$test", "**/internal/run/**", "**/internal/project/**", "**/internal/eval/**", "**/internal/model/**", "**/internal/sandbox/**", "**/internal/analysis/**"]
          deny:
            - {pkg: aievals/internal/sweep, desc: it must work without a broker}
            - {pkg: aievals/internal/fleet, desc: it must work without a broker}
        interfaces-are-on-top:
          files: ["!$test", "**/internal/**", "!**/internal/cli/**", "!**/internal/parts/**", "!**/internal/windmill/commands/**"]
          deny:
            - {pkg: aievals/internal/cli, desc: nothing lies above the interfaces}
            - {pkg: aievals/internal/studio, desc: nothing lies above the interfaces}
        stored-types-stand-alone:
          files: ["!$test", "**/internal/run/**"]
          allow: [$gostd, aievals/internal/run, github.com, golang.org]
        pure:
          files: ["!$test", "**/internal/analysis/summary/**", "**/internal/analysis/compare/**", "**/internal/analysis/stats/**"]
          deny:
            - {pkg: os, desc: this package does no I/O}
            - {pkg: net, desc: this package does no I/O}
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [aievals]
