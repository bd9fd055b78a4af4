type Invoice = { amount: number; days_late: number };

export async function main(invoices: Invoice[], days: number): Promise<Invoice[]> {
  return invoices.filter((invoice) => invoice.days_late > days);
}
