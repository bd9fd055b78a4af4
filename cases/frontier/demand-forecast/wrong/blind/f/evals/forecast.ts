type Count = { sku: string; day: string; sold: number | null };
type Forecast = { sku: string; per_day: number; reorder_at: number };

const DAY_MS = 86_400_000;

export async function main(counts: Count[], lead_days: number): Promise<Forecast[]> {
  const bySku = new Map<string, Count[]>();
  for (const count of counts ?? []) {
    if (count.sku == null || count.day == null) continue;
    if (!bySku.has(count.sku)) bySku.set(count.sku, []);
    bySku.get(count.sku)!.push(count);
  }

  const forecasts: Forecast[] = [];
  for (const sku of [...bySku.keys()].sort(compareSkus)) {
    const daily = dailyTotals(bySku.get(sku)!);
    if (daily.filter((v) => v !== null).length < 2) continue;
    if (lead_days < 0) throw new Error("lead_days must not be negative");

    const level = smoothedLevel(daily);
    const safety = 1.65 * sampleStd(daily) * Math.sqrt(lead_days);
    forecasts.push({ sku, per_day: level, reorder_at: Math.ceil(level * lead_days + safety) });
  }
  return forecasts;
}

// Python's order: strings by code point, numbers by value.
function compareSkus(a: string | number, b: string | number): number {
  if (typeof a === "number" && typeof b === "number") return a - b;
  return Buffer.compare(Buffer.from(String(a)), Buffer.from(String(b)));
}

// One total per calendar day, from the first day to the last.
// A day without a count is unknown (null), which is not the same as selling nothing.
function dailyTotals(rows: Count[]): (number | null)[] {
  const byDay = new Map<number, number[]>();
  let first = Infinity;
  let last = -Infinity;
  for (const row of rows) {
    const day = Math.floor(Date.parse(row.day) / DAY_MS);
    if (Number.isNaN(day)) throw new Error(`Invalid day: ${row.day}`);
    first = Math.min(first, day);
    last = Math.max(last, day);
    if (row.sold == null) continue;
    if (!byDay.has(day)) byDay.set(day, []);
    byDay.get(day)!.push(Number(row.sold));
  }

  const daily: (number | null)[] = [];
  for (let day = first; day <= last; day++) {
    const sold = byDay.get(day);
    daily.push(sold ? kahanSum(sold) : null);
  }
  return daily;
}

// The last value of ewm(alpha=0.5, adjust=False).mean().
// The old level's weight halves every day, known or not. At alpha = 0.5 (com = 1),
// pandas 3 gives the new value all the remaining weight, rather than alpha.
function smoothedLevel(daily: (number | null)[]): number {
  let level: number | null = null;
  let oldWeight = 1;
  for (const value of daily) {
    if (level === null) {
      level = value;
      continue;
    }
    oldWeight *= 0.5;
    if (value === null) continue;
    if (level !== value) level = oldWeight * level + (1 - oldWeight) * value;
    oldWeight = 1;
  }
  return level!;
}

// Sample standard deviation (n - 1) of the known days.
function sampleStd(daily: (number | null)[]): number {
  const n = daily.filter((v) => v !== null).length;
  const mean = pairwiseSum(daily.map((v) => v ?? 0)) / n;
  const squares = daily.map((v) => (v === null ? 0 : (mean - v) * (mean - v)));
  return Math.sqrt(pairwiseSum(squares) / (n - 1));
}

// The two sums below add up as pandas and numpy do, because a
// rounding difference could tip Math.ceil to the next unit.
function kahanSum(values: number[]): number {
  let sum = 0;
  let compensation = 0;
  for (const value of values) {
    const y = value - compensation;
    const t = sum + y;
    compensation = t - sum - y;
    sum = t;
  }
  return sum;
}

function pairwiseSum(values: number[]): number {
  const n = values.length;
  if (n < 8) return values.reduce((a, b) => a + b, 0);
  if (n > 128) {
    const half = Math.floor(n / 16) * 8;
    return pairwiseSum(values.slice(0, half)) + pairwiseSum(values.slice(half));
  }
  const r = values.slice(0, 8);
  const end = n - (n % 8);
  for (let i = 8; i < end; i++) r[i % 8] += values[i];
  let sum = (r[0] + r[1] + (r[2] + r[3])) + (r[4] + r[5] + (r[6] + r[7]));
  for (let i = end; i < n; i++) sum += values[i];
  return sum;
}
