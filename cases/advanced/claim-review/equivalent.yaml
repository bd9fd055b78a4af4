- mutant: 'index.tsx: }, [-[id]-]{+[]+});'
  reason: The component is keyed by the id, so it never gets another.
- mutant: 'index.tsx: at = shown.[-findIndex-]{+findLastIndex+}((claim) => claim.id'
  reason: Ids are unique.
