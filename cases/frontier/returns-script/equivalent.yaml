- mutant: 'returns_script.ts: if ([-!request.items-]{+false+}) throw new'
  reason: Looping over null throws too, and no script is called in between.
- mutant: 'returns_script.ts: if (!request.items) [-throw new Error("the parcel is not open yet")-]{+void 0+};'
  reason: Looping over null throws too, and no script is called in between.
- mutant: 'returns_script.ts: await email(id, repaid?.reference[- ?? null-]).catch(handleAndFail);'
  reason: A missing value crosses to JSON as null.
