- mutant: 'quote.ts: number) => Math.[-round-]{+ceil+}(amount) - Number(amount'
  reason: Postage is a multiple of 50 cents, so 5% or 25% of it is whole or ends in a half, which both round up.
