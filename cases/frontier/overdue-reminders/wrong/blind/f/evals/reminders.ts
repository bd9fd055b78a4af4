type Invoice = { customer: string; number: string | number; due: string; cents: number; status?: string | null };

const FEES: Record<number, number> = { 1: 0, 2: 500, 3: 1500 };
const DAY_MS = 86_400_000;

export function main(
  invoices: Invoice[],
  today: string,
  grace_days: number = 3,
  hold: string[] = ["disputed"],
  // No defaults for these two: Windmill never applied the Python script's constants.
  net_of_credit?: boolean,
  limit?: number,
) {
  // For the Python script, null also meant the default.
  const grace = grace_days ?? 3;
  const held: (string | null)[] = hold ?? ["disputed"];
  const todayNumber = dayNumber(today);

  const customers = new Map<string, { cents: number; late: number; numbers: Invoice["number"][] }>();
  for (const invoice of invoices) {
    const late = todayNumber - dayNumber(invoice.due);
    if (held.includes(invoice.status ?? null) || late <= grace) continue;
    if (invoice.cents < 0 && !net_of_credit) continue;
    const c = customers.get(invoice.customer) ?? { cents: 0, late: 0, numbers: [] };
    customers.set(invoice.customer, c);
    c.cents += invoice.cents;
    c.late = Math.max(c.late, late);
    c.numbers.push(invoice.number);
  }

  const reminders = [...customers]
    .filter(([, c]) => c.cents > 0)
    .sort((a, b) => b[1].late - a[1].late || compareNames(a[0], b[0]))
    .slice(0, limit ?? undefined)
    .map(([name, c]) => {
      const level = Math.min(3, 1 + Math.floor(c.late / 14));
      return {
        customer: asPythonResult(name),
        level,
        cents: c.cents + FEES[level],
        invoices: c.numbers.map(asPythonResult),
      };
    });
  return { date: today, reminders };
}

// Days since 1970, for the formats that date.fromisoformat accepts.
function dayNumber(text: string): number {
  const date = /^(\d{4})(-?)(\d\d)\2(\d\d)$/.exec(text);
  if (date) {
    const iso = `${date[1]}-${date[3]}-${date[4]}`;
    const time = Date.parse(iso);
    if (!Number.isNaN(time) && new Date(time).toISOString().startsWith(iso)) return time / DAY_MS;
  }
  const week = /^(\d{4})(-?)W(\d\d)(?:\2([1-7]))?$/.exec(text);
  if (week) {
    const jan4 = new Date(`${week[1]}-01-04`);
    const monday = jan4.getTime() / DAY_MS - ((jan4.getUTCDay() + 6) % 7) + (Number(week[3]) - 1) * 7;
    if (new Date((monday + 3) * DAY_MS).getUTCFullYear() === Number(week[1])) return monday + Number(week[4] ?? 1) - 1;
  }
  throw new Error(`Invalid isoformat string: ${text}`);
}

// Python compares strings by code point, which is the order of their UTF-8 bytes.
function compareNames(a: string | number, b: string | number): number {
  if (typeof a === "number" && typeof b === "number") return a - b;
  return Buffer.compare(Buffer.from(String(a)), Buffer.from(String(b)));
}

// Windmill replaces these words in a Python result, even inside strings. Remove this after the switch.
function asPythonResult(value: string | number): string | number {
  return typeof value === "string" ? value.replace(/\bNaN\b|-?Infinity/g, " null ") : value;
}
