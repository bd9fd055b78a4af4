type Invoice = { amount: number; days_late: number };

export async function main(invoices: Invoice[], days: number) {
  const overdue = invoices.filter((invoice) => invoice.days_late > days);
  return { count: overdue.length, owed: overdue.reduce((sum, invoice) => sum + invoice.amount, 0) };
}
