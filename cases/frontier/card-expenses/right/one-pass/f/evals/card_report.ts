type Row = { merchant: string; cents: number; category: string; receipt?: boolean | null };
type Line = { merchant: string; account: number; cents: number; receipt: string };

function book(row: Row): Line {
  const account = { travel: 6600, meals: 6640, software: 6495 }[row.category];
  if (account === undefined) throw new Error(`No account for ${row.category}`);
  let receipt = "not needed";
  if (row.cents >= 5000) receipt = row.receipt ? "ok" : "missing";
  return { merchant: row.merchant.trim(), account, cents: row.cents, receipt };
}

export function main(rows: Row[], budget: number | null = null, top: number | null = 3) {
  let [charges, refunds, unbooked, left] = [0, 0, 0, budget || Infinity];
  const largest: Line[] = [];
  const chase: string[] = [];
  for (const row of rows) {
    if (row.cents < 0) refunds++;
    if (row.cents <= 0) continue;
    charges++;
    left -= row.cents;
    try {
      const line = book(row);
      largest.splice(largest.findLastIndex((other) => other.cents >= line.cents) + 1, 0, line);
      if (line.receipt === "missing") chase.push(line.merchant);
    } catch {
      unbooked++;
    }
  }
  if (left < 0) throw new Error(`${-left} cents over budget`);
  return { heading: `${charges} charges, ${refunds} refunds`, unbooked, largest: largest.slice(0, top ?? 3), chase };
}
