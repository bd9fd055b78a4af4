export async function main(account: string, payment: string | null) {
  if (account === "locked") throw new Error("the plan is locked");
  return { renewed: account };
}
