export async function main(invoices: { amount: number }[]) {
  return { count: invoices.length, owed: invoices.reduce((sum, invoice) => sum + invoice.amount, 0) };
}
