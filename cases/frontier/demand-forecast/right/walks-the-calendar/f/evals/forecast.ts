type Count = { sku: string; day: string; sold: number | null };

function calendar(rows: Count[]): (number | null)[] {
  const days = rows.map((row) => row.day).sort();
  const totals: (number | null)[] = [];
  for (const at = new Date(days[0]); at <= new Date(days.at(-1)!); at.setUTCDate(at.getUTCDate() + 1)) {
    const counted = rows.filter((row) => row.sold !== null && at.toISOString().startsWith(row.day));
    totals.push(counted.length ? counted.reduce((sum, row) => sum + row.sold!, 0) : null);
  }
  return totals;
}

export function main(counts: Count[], lead_days: number) {
  return [...new Set(counts.map((row) => row.sku))].sort().flatMap((sku) => {
    let [level, inertia, n, mean, squares] = [0, 0, 0, 0, 0];
    for (const sold of calendar(counts.filter((row) => row.sku === sku))) {
      if (sold === null) {
        inertia /= 2;
        continue;
      }
      level += (sold - level) / (1 + inertia);
      inertia = 1;
      const off = sold - mean;
      mean += off / ++n;
      squares += off * (sold - mean);
    }
    if (n < 2) return [];
    const safety = 1.65 * Math.sqrt(squares / (n - 1)) * Math.sqrt(lead_days);
    return [{ sku, per_day: level, reorder_at: Math.ceil(level * lead_days + safety) }];
  });
}
