- mutant: 'renewals_script.ts: renewed.push((await extendPlan(account, paid?.payment[- ?? null-])).renewed);'
  reason: A missing value crosses to JSON as null.
