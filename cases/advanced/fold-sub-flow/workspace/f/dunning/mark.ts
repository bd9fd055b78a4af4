export function main(invoice: string, mails: number, reached: boolean) {
  if (invoice.startsWith("ice")) throw new Error("account is frozen");
  return { mails, reached };
}
