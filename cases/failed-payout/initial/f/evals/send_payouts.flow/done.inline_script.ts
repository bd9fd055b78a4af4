export async function main(receipts: object[]) {
  return { sent: receipts.length };
}
