- mutant: 'flow.yaml: step each: with skip_failures: true'
  reason: Every step in it that can fail has continue_on_error.
- mutant: 'flow.yaml: step charge: retry: retry_if: /[-^-]HTTP (429|5)/.test(result.error.message)'
  reason: The scripts' messages have this text only at their start.
- mutant: 'flow.yaml: step found: branch 1: /[-^-]HTTP (429|5)/.test(results.charge.error?.message'
  reason: The scripts' messages have this text only at their start.
- mutant: 'flow.yaml: step found: branch 1: /^HTTP (429|5)/.test(results.charge.error?.message[- ?? ''''-])'
  reason: The text "undefined" does not match either.
- mutant: 'flow.yaml: step verdict: if (charge.error?.message.[-startsWith-]{+includes+}("HTTP 402")) return'
  reason: The scripts' messages have this text only at their start.
- mutant: 'flow.yaml: step tally: ids("declined"), stopped_at: ids("unsure")[0][- ?? null-] };'
  reason: Windmill turns undefined into null.
