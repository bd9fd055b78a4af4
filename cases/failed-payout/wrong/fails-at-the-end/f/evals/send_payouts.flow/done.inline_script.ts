export async function main(receipts: object[]) {
  if (receipts.some((receipt) => "error" in receipt)) {
    throw new Error("a payout was refused");
  }
  return { sent: receipts.length };
}
