export async function main(account: string, cents: number) {
  if (account === "broke") throw new Error("the card was declined");
  return { payment: `card-${account}` };
}
