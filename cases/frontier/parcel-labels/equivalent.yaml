- mutant: 'manifest.ts: micros = fraction.padEnd([-6-]{+7+}, "0").slice(0, 6);'
  reason: The slice takes the seventh digit off again.
- mutant: 'manifest.ts: if ((service [-??-]{+||+} "express") === "express")'
  reason: They differ only on an empty text, which is neither of the two services.
