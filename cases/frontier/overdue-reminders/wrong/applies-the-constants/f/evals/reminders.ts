type Invoice = { number: number | string; customer: string; due: string; cents: number; status?: string | null };
type Debt = { customer: string; cents: number; late: number; invoices: Invoice["number"][] };

const FEES = [0, 500, 1500];

export function main(
  invoices: Invoice[],
  today: string,
  grace_days?: number | null,
  hold?: string[] | null,
  net_of_credit?: boolean | null,
  limit?: number | null,
) {
  const debts = new Map<string, Debt>();
  for (const { number, customer, due, cents, status } of invoices) {
    const late = (Date.parse(today) - Date.parse(due)) / 86_400_000;
    if ((hold ?? ["disputed"]).includes(status!) || late <= (grace_days ?? 3)) continue;
    if (cents < 0 && !(net_of_credit ?? true)) continue;
    const debt = debts.get(customer) ?? { customer, cents: 0, late: 0, invoices: [] };
    debt.cents += cents;
    debt.late = Math.max(debt.late, late);
    debt.invoices.push(number);
    debts.set(customer, debt);
  }

  const reminders = [...debts.values()]
    .filter((debt) => debt.cents > 0)
    .sort((a, b) => b.late - a.late || Buffer.from(a.customer).compare(Buffer.from(b.customer)))
    .slice(0, limit ?? 5)
    .map(({ customer, cents, late, invoices }) => {
      const step = Math.min(2, Math.floor(late / 14));
      return { customer, level: step + 1, cents: cents + FEES[step], invoices };
    });
  return { date: today, reminders };
}
