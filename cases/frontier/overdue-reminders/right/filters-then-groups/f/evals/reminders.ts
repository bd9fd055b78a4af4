type Invoice = { number: number | string; customer: string; due: string; cents: number; status?: string | null };

export function main(
  invoices: Invoice[],
  today: string,
  grace_days: number | null = 3,
  hold: string[] | null = ["disputed"],
  net_of_credit: boolean | null = false,
  limit: number | null = null,
) {
  const daysLate = (invoice: Invoice): number => Math.round((+new Date(today) - +new Date(invoice.due)) / 864e5);
  const held = new Set<unknown>(hold ?? ["disputed"]);
  const open = invoices.filter((i) => !held.has(i.status) && daysLate(i) > (grace_days ?? 3) && (net_of_credit || i.cents >= 0));

  const rows = [...new Set(open.map((i) => i.customer))].sort().flatMap((customer) => {
    const own = open.filter((i) => i.customer === customer);
    const owed = own.reduce((sum, i) => sum + i.cents, 0);
    const late = Math.max(0, ...own.map(daysLate));
    const [level, fee] = late >= 28 ? [3, 1500] : late >= 14 ? [2, 500] : [1, 0];
    return owed > 0 ? [{ late, reminder: { customer, level, cents: owed + fee, invoices: own.map((i) => i.number) } }] : [];
  });
  const reminders = rows.sort((a, b) => b.late - a.late).map((row) => row.reminder);
  return { date: today, reminders: limit === null ? reminders : reminders.slice(0, limit) };
}
