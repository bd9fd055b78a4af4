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
      ignore-rules: [cancelled]
    depguard:
      # The import rule of docs/architecture.md: a package imports only its own folder and the rows below its own.
      rules:
        brokers:
          files: ["!$test", "!**/internal/queue/**", "!**/internal/bus/**"]
          deny:
            - {pkg: github.com/nats-io, desc: only queue and bus may use a broker's client}
            - {pkg: github.com/hibiken/asynq, desc: only queue may use a broker's client}
            - {pkg: github.com/redis, desc: only queue may use a broker's client}
        scoring-knows-no-queue:
          files: ["**/internal/score/**", "**/internal/check/**", "**/internal/lint/**", "**/internal/engine/**"]
          deny:
            - {pkg: aievals/internal/queue, desc: scoring knows no queue}
            - {pkg: aievals/internal/bus, desc: scoring knows no queue}
        pure:
          files: ["!$test", "**/internal/summary/**", "**/internal/compare/**", "**/internal/stats/**"]
          deny:
            - {pkg: os, desc: this package does no I/O}
            - {pkg: net, desc: this package does no I/O}
        row-02:
          files: ["!$test", "**/internal/studio/**"]
          deny: [pkg: aievals/internal/command]
        row-03:
          files: ["!$test", "**/internal/app/**"]
          deny: [pkg: aievals/internal/command, pkg: aievals/internal/studio]
        row-04:
          files: ["!$test", "**/internal/producer/**", "**/internal/worker/**", "**/internal/aggregator/**", "**/internal/report/**", "**/internal/convert/**"]
          deny: [pkg: aievals/internal/command, pkg: aievals/internal/studio, pkg: aievals/internal/app]
        producer:
          files: ["!$test", "**/internal/producer/**"]
          deny: [pkg: aievals/internal/worker, pkg: aievals/internal/aggregator, pkg: aievals/internal/report, pkg: aievals/internal/convert]
        worker:
          files: ["!$test", "**/internal/worker/**"]
          deny: [pkg: aievals/internal/producer, pkg: aievals/internal/aggregator, pkg: aievals/internal/report, pkg: aievals/internal/convert]
        aggregator:
          files: ["!$test", "**/internal/aggregator/**"]
          deny: [pkg: aievals/internal/producer, pkg: aievals/internal/worker, pkg: aievals/internal/report, pkg: aievals/internal/convert]
        report:
          files: ["!$test", "**/internal/report/**"]
          deny: [pkg: aievals/internal/producer, pkg: aievals/internal/worker, pkg: aievals/internal/aggregator, pkg: aievals/internal/convert]
        convert:
          files: ["!$test", "**/internal/convert/**"]
          deny: [pkg: aievals/internal/producer, pkg: aievals/internal/worker, pkg: aievals/internal/aggregator, pkg: aievals/internal/report]
        row-05:
          files: ["!$test", "**/internal/surface/**", "**/internal/score/**", "**/internal/history/**", "**/internal/compare/**"]
          deny: [pkg: aievals/internal/command, pkg: aievals/internal/studio, pkg: aievals/internal/app, pkg: aievals/internal/producer, pkg: aievals/internal/worker, pkg: aievals/internal/aggregator, pkg: aievals/internal/report, pkg: aievals/internal/convert]
        surface:
          files: ["!$test", "**/internal/surface/**"]
          deny: [pkg: aievals/internal/score, pkg: aievals/internal/history, pkg: aievals/internal/compare]
        score:
          files: ["!$test", "**/internal/score/**"]
          deny: [pkg: aievals/internal/surface, pkg: aievals/internal/history, pkg: aievals/internal/compare]
        history:
          files: ["!$test", "**/internal/history/**"]
          deny: [pkg: aievals/internal/surface, pkg: aievals/internal/score, pkg: aievals/internal/compare]
        compare:
          files: ["!$test", "**/internal/compare/**"]
          deny: [pkg: aievals/internal/surface, pkg: aievals/internal/score, pkg: aievals/internal/history]
        row-06:
          files: ["!$test", "**/internal/judge/**"]
          deny: [pkg: aievals/internal/command, pkg: aievals/internal/studio, pkg: aievals/internal/app, pkg: aievals/internal/producer, pkg: aievals/internal/worker, pkg: aievals/internal/aggregator, pkg: aievals/internal/report, pkg: aievals/internal/convert, pkg: aievals/internal/surface, pkg: aievals/internal/score, pkg: aievals/internal/history, pkg: aievals/internal/compare]
        row-07:
          files: ["!$test", "**/internal/suite/**", "**/internal/results/**", "**/internal/chat/**", "**/internal/gateway/**", "**/internal/scripted/**"]
          deny: [pkg: aievals/internal/command, pkg: aievals/internal/studio, pkg: aievals/internal/app, pkg: aievals/internal/producer, pkg: aievals/internal/worker, pkg: aievals/internal/aggregator, pkg: aievals/internal/report, pkg: aievals/internal/convert, pkg: aievals/internal/surface, pkg: aievals/internal/score, pkg: aievals/internal/history, pkg: aievals/internal/compare, pkg: aievals/internal/judge]
        suite:
          files: ["!$test", "**/internal/suite/**"]
          deny: [pkg: aievals/internal/results, pkg: aievals/internal/chat, pkg: aievals/internal/gateway, pkg: aievals/internal/scripted]
        results:
          files: ["!$test", "**/internal/results/**"]
          deny: [pkg: aievals/internal/suite, pkg: aievals/internal/chat, pkg: aievals/internal/gateway, pkg: aievals/internal/scripted]
        chat:
          files: ["!$test", "**/internal/chat/**"]
          deny: [pkg: aievals/internal/suite, pkg: aievals/internal/results, pkg: aievals/internal/gateway, pkg: aievals/internal/scripted]
        gateway:
          files: ["!$test", "**/internal/gateway/**"]
          deny: [pkg: aievals/internal/suite, pkg: aievals/internal/results, pkg: aievals/internal/chat, pkg: aievals/internal/scripted]
        scripted:
          files: ["!$test", "**/internal/scripted/**"]
          deny: [pkg: aievals/internal/suite, pkg: aievals/internal/results, pkg: aievals/internal/chat, pkg: aievals/internal/gateway]
        row-08:
          files: ["!$test", "**/internal/check/**", "**/internal/summary/**", "**/internal/queue/**"]
          deny: [pkg: aievals/internal/command, pkg: aievals/internal/studio, pkg: aievals/internal/app, pkg: aievals/internal/producer, pkg: aievals/internal/worker, pkg: aievals/internal/aggregator, pkg: aievals/internal/report, pkg: aievals/internal/convert, pkg: aievals/internal/surface, pkg: aievals/internal/score, pkg: aievals/internal/history, pkg: aievals/internal/compare, pkg: aievals/internal/judge, pkg: aievals/internal/suite, pkg: aievals/internal/results, pkg: aievals/internal/chat, pkg: aievals/internal/gateway, pkg: aievals/internal/scripted]
        check:
          files: ["!$test", "**/internal/check/**"]
          deny: [pkg: aievals/internal/summary, pkg: aievals/internal/queue]
        summary:
          files: ["!$test", "**/internal/summary/**"]
          deny: [pkg: aievals/internal/check, pkg: aievals/internal/queue]
        queue:
          files: ["!$test", "**/internal/queue/**"]
          deny: [pkg: aievals/internal/check, pkg: aievals/internal/summary]
        row-09:
          files: ["!$test", "**/internal/engine/**", "**/internal/lint/**", "**/internal/meter/**"]
          deny: [pkg: aievals/internal/command, pkg: aievals/internal/studio, pkg: aievals/internal/app, pkg: aievals/internal/producer, pkg: aievals/internal/worker, pkg: aievals/internal/aggregator, pkg: aievals/internal/report, pkg: aievals/internal/convert, pkg: aievals/internal/surface, pkg: aievals/internal/score, pkg: aievals/internal/history, pkg: aievals/internal/compare, pkg: aievals/internal/judge, pkg: aievals/internal/suite, pkg: aievals/internal/results, pkg: aievals/internal/chat, pkg: aievals/internal/gateway, pkg: aievals/internal/scripted, pkg: aievals/internal/check, pkg: aievals/internal/summary, pkg: aievals/internal/queue]
        engine:
          files: ["!$test", "**/internal/engine/**"]
          deny: [pkg: aievals/internal/lint, pkg: aievals/internal/meter]
        lint:
          files: ["!$test", "**/internal/lint/**"]
          deny: [pkg: aievals/internal/engine, pkg: aievals/internal/meter]
        meter:
          files: ["!$test", "**/internal/meter/**"]
          deny: [pkg: aievals/internal/engine, pkg: aievals/internal/lint]
        row-10:
          files: ["!$test", "**/internal/bus/**", "**/internal/windmill/**", "**/internal/sandbox/**", "**/internal/toolchain/**", "**/internal/config/**"]
          deny: [pkg: aievals/internal/command, pkg: aievals/internal/studio, pkg: aievals/internal/app, pkg: aievals/internal/producer, pkg: aievals/internal/worker, pkg: aievals/internal/aggregator, pkg: aievals/internal/report, pkg: aievals/internal/convert, pkg: aievals/internal/surface, pkg: aievals/internal/score, pkg: aievals/internal/history, pkg: aievals/internal/compare, pkg: aievals/internal/judge, pkg: aievals/internal/suite, pkg: aievals/internal/results, pkg: aievals/internal/chat, pkg: aievals/internal/gateway, pkg: aievals/internal/scripted, pkg: aievals/internal/check, pkg: aievals/internal/summary, pkg: aievals/internal/queue, pkg: aievals/internal/engine, pkg: aievals/internal/lint, pkg: aievals/internal/meter]
        bus:
          files: ["!$test", "**/internal/bus/**"]
          deny: [pkg: aievals/internal/windmill, pkg: aievals/internal/sandbox, pkg: aievals/internal/toolchain, pkg: aievals/internal/config]
        windmill:
          files: ["!$test", "**/internal/windmill/**"]
          deny: [pkg: aievals/internal/bus, pkg: aievals/internal/sandbox, pkg: aievals/internal/toolchain, pkg: aievals/internal/config]
        sandbox:
          files: ["!$test", "**/internal/sandbox/**"]
          deny: [pkg: aievals/internal/bus, pkg: aievals/internal/windmill, pkg: aievals/internal/toolchain, pkg: aievals/internal/config]
        toolchain:
          files: ["!$test", "**/internal/toolchain/**"]
          deny: [pkg: aievals/internal/bus, pkg: aievals/internal/windmill, pkg: aievals/internal/sandbox, pkg: aievals/internal/config]
        config:
          files: ["!$test", "**/internal/config/**"]
          deny: [pkg: aievals/internal/bus, pkg: aievals/internal/windmill, pkg: aievals/internal/sandbox, pkg: aievals/internal/toolchain]
        provider:
          files: ["!$test", "**/internal/provider/**"]
          deny: [pkg: aievals/internal/command, pkg: aievals/internal/studio, pkg: aievals/internal/app, pkg: aievals/internal/producer, pkg: aievals/internal/worker, pkg: aievals/internal/aggregator, pkg: aievals/internal/report, pkg: aievals/internal/convert, pkg: aievals/internal/surface, pkg: aievals/internal/score, pkg: aievals/internal/history, pkg: aievals/internal/compare, pkg: aievals/internal/judge, pkg: aievals/internal/suite, pkg: aievals/internal/results, pkg: aievals/internal/chat, pkg: aievals/internal/gateway, pkg: aievals/internal/scripted, pkg: aievals/internal/check, pkg: aievals/internal/summary, pkg: aievals/internal/queue, pkg: aievals/internal/engine, pkg: aievals/internal/lint, pkg: aievals/internal/meter, pkg: aievals/internal/bus, pkg: aievals/internal/windmill, pkg: aievals/internal/sandbox, pkg: aievals/internal/toolchain, pkg: aievals/internal/config]
        row-11:
          files: ["!$test", "**/internal/prices/**"]
          deny: [pkg: aievals/internal/command, pkg: aievals/internal/studio, pkg: aievals/internal/app, pkg: aievals/internal/producer, pkg: aievals/internal/worker, pkg: aievals/internal/aggregator, pkg: aievals/internal/report, pkg: aievals/internal/convert, pkg: aievals/internal/surface, pkg: aievals/internal/score, pkg: aievals/internal/history, pkg: aievals/internal/compare, pkg: aievals/internal/judge, pkg: aievals/internal/suite, pkg: aievals/internal/results, pkg: aievals/internal/chat, pkg: aievals/internal/gateway, pkg: aievals/internal/scripted, pkg: aievals/internal/check, pkg: aievals/internal/provider, pkg: aievals/internal/summary, pkg: aievals/internal/queue, pkg: aievals/internal/engine, pkg: aievals/internal/lint, pkg: aievals/internal/meter, pkg: aievals/internal/bus, pkg: aievals/internal/windmill, pkg: aievals/internal/sandbox, pkg: aievals/internal/toolchain, pkg: aievals/internal/config]
        row-12:
          files: ["!$test", "**/internal/run/**"]
          deny: [pkg: aievals/internal/command, pkg: aievals/internal/studio, pkg: aievals/internal/app, pkg: aievals/internal/producer, pkg: aievals/internal/worker, pkg: aievals/internal/aggregator, pkg: aievals/internal/report, pkg: aievals/internal/convert, pkg: aievals/internal/surface, pkg: aievals/internal/score, pkg: aievals/internal/history, pkg: aievals/internal/compare, pkg: aievals/internal/judge, pkg: aievals/internal/suite, pkg: aievals/internal/results, pkg: aievals/internal/chat, pkg: aievals/internal/gateway, pkg: aievals/internal/scripted, pkg: aievals/internal/check, pkg: aievals/internal/provider, pkg: aievals/internal/summary, pkg: aievals/internal/queue, pkg: aievals/internal/engine, pkg: aievals/internal/lint, pkg: aievals/internal/meter, pkg: aievals/internal/bus, pkg: aievals/internal/windmill, pkg: aievals/internal/sandbox, pkg: aievals/internal/toolchain, pkg: aievals/internal/config, pkg: aievals/internal/prices]
        row-13:
          files: ["!$test", "**/internal/filetree/**", "**/internal/stats/**", "**/internal/input/**", "**/internal/terminal/**", "**/internal/release/**"]
          deny: [pkg: aievals/internal/command, pkg: aievals/internal/studio, pkg: aievals/internal/app, pkg: aievals/internal/producer, pkg: aievals/internal/worker, pkg: aievals/internal/aggregator, pkg: aievals/internal/report, pkg: aievals/internal/convert, pkg: aievals/internal/surface, pkg: aievals/internal/score, pkg: aievals/internal/history, pkg: aievals/internal/compare, pkg: aievals/internal/judge, pkg: aievals/internal/suite, pkg: aievals/internal/results, pkg: aievals/internal/chat, pkg: aievals/internal/gateway, pkg: aievals/internal/scripted, pkg: aievals/internal/check, pkg: aievals/internal/provider, pkg: aievals/internal/summary, pkg: aievals/internal/queue, pkg: aievals/internal/engine, pkg: aievals/internal/lint, pkg: aievals/internal/meter, pkg: aievals/internal/bus, pkg: aievals/internal/windmill, pkg: aievals/internal/sandbox, pkg: aievals/internal/toolchain, pkg: aievals/internal/config, pkg: aievals/internal/prices, pkg: aievals/internal/run]
        filetree:
          files: ["!$test", "**/internal/filetree/**"]
          deny: [pkg: aievals/internal/stats, pkg: aievals/internal/input, pkg: aievals/internal/terminal]
        stats:
          files: ["!$test", "**/internal/stats/**"]
          deny: [pkg: aievals/internal/filetree, pkg: aievals/internal/input, pkg: aievals/internal/terminal]
        input:
          files: ["!$test", "**/internal/input/**"]
          deny: [pkg: aievals/internal/filetree, pkg: aievals/internal/stats, pkg: aievals/internal/terminal]
        terminal:
          files: ["!$test", "**/internal/terminal/**"]
          deny: [pkg: aievals/internal/filetree, pkg: aievals/internal/stats, pkg: aievals/internal/input]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [aievals]
