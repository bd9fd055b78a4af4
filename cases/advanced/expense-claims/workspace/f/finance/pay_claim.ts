export async function main(claim: string, cents: number) {
  if (claim.endsWith("-noiban")) throw new Error("the claimant has no IBAN");
  if (claim.endsWith("-offline")) throw new Error("the bank is offline");
  if (claim.endsWith("-refused")) throw new Error("the bank refused");
  return { transfer: `tr-${claim}`, cents };
}
