type Row = { merchant?: string | null; cents: number; category?: string; receipt?: boolean | null };

const ACCOUNTS = new Map<unknown, number>([["travel", 6600], ["meals", 6640], ["software", 6495]]);

export function main(rows: Row[], budget?: number | null, top?: number | null) {
  const charges = rows.filter((row) => row.cents > 0);
  const refunds = rows.filter((row) => row.cents < 0);
  if (budget && charges.reduce((sum, row) => sum + row.cents, 0) > budget) throw new Error("Over budget");

  const booked = [];
  for (const { merchant, cents, category, receipt } of charges) {
    const account = ACCOUNTS.get(category);
    if (!account || typeof merchant !== "string") continue;
    booked.push({ merchant: merchant.trim(), account, cents, receipt: cents < 5000 ? "not needed" : receipt ? "ok" : "missing" });
  }
  return {
    heading: `${charges.length} charges, ${refunds.length} refunds`,
    unbooked: charges.length - booked.length,
    largest: booked.toSorted((a, b) => b.cents - a.cents).slice(0, top ?? 2),
    chase: booked.filter((line) => line.receipt === "missing").map((line) => line.merchant),
  };
}
