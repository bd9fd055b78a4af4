export async function main(invoice: string, transfer: string) {
  return { invoice, transfer };
}
