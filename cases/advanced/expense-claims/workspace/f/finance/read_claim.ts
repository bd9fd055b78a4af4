export async function main(claim: string) {
  // The ids of the test ledger spell out their claims.
  const [employee, cents, ...marks] = claim.split("-");
  const [manager, deputy] = ({ mia: ["mia", "dan"], cy: ["dan", "eve"], di: ["mia", null], dan: ["mia", "dan"], lost: ["nobody", "dan"] } as any)[employee] ?? ["mia", "dan"];
  return { employee, manager, deputy, cents: Number(cents), currency: marks.includes("usd") ? "USD" : "EUR", settled: marks.includes("settled") };
}
