- mutant: 'flow.yaml: step line: sku, site: takes.[-find-]{+findLast+}((t) => !t.short)?.site'
  reason: The loop ends at the first site that has enough, so there is at most one.
- mutant: 'flow.yaml: step line: takes.find((t) => !t.short)?.site[- ?? null-] };'
  reason: Windmill stores an undefined field of a script's result as null.
