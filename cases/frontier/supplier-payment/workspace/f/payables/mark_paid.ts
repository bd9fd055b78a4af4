export async function main(invoice: string, transfer: string) {
  if (invoice.endsWith("locked")) throw new Error("the invoice is locked");
  return { invoice, transfer };
}
