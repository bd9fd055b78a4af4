export async function main(claim: string, approver: string, cents: number) {
  if (approver === "nobody") throw new Error("unknown approver");
  return { notified: true };
}
