export async function main(customer: string) {
  const found = {
    ann: { country: "DE", contract: null, limit_cents: 20000 },
    bo: { country: "AQ", contract: "K1", limit_cents: 20000 },
    cy: { country: "AQ", contract: null, limit_cents: 20000 },
  }[customer];
  if (!found) throw new Error("unknown customer");
  return found;
}
