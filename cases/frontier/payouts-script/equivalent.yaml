- mutant: 'payouts_script.ts: if ([-!sellers-]{+false+}) throw new'
  reason: Looping over null throws too, and no script is called in between.
- mutant: 'payouts_script.ts: if (!sellers) [-throw new Error("the week is not closed")-]{+void 0+};'
  reason: Looping over null throws too, and no script is called in between.
