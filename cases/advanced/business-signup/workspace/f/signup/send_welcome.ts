export async function main(account: string, paid_cents: number) {
  if (account.includes("full")) throw new Error("the mailbox is full");
  return { welcomed: account };
}
