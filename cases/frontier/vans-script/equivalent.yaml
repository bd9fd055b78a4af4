- mutant: 'vans_script.ts: slots.map((slot) => slot.van[- ?? null-]));'
  reason: A missing value crosses to JSON as null.
