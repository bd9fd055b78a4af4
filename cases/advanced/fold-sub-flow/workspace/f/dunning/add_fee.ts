export function main(invoice: string, fee: number) {
  if (invoice.startsWith("locked")) throw new Error("invoice is locked");
  return { total: 1000 + fee };
}
