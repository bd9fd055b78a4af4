export async function main(transfer: string, cents: number) {
  if (transfer.endsWith("-closed")) throw new Error("the period is closed");
  if (transfer.endsWith("-broken")) throw new Error("the ledger is down");
  return { cents };
}
