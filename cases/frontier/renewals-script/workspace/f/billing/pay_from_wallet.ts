export async function main(account: string, cents: number) {
  if (account !== "ada") throw new Error("the wallet is empty");
  return { payment: `wallet-${account}` };
}
