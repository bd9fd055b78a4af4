type Count = { sku: string; day: string; sold: number | null };

export function main(counts: Count[], lead_days: number) {
  const skus = new Map<string, Map<number, number>>();
  for (const { sku, day, sold } of counts) {
    if (sold === null) continue;
    const days = skus.get(sku) ?? new Map<number, number>();
    const n = Date.parse(day) / 86_400_000;
    skus.set(sku, days.set(n, (days.get(n) ?? 0) + sold));
  }

  const forecasts = [];
  for (const sku of [...skus.keys()].sort()) {
    const days = [...skus.get(sku)!].sort(([a], [b]) => a - b);
    if (days.length < 2) continue;
    const [, level] = days.reduce(([before, level], [day, sold]) => {
      const weight = 0.5;
      return [day, (weight * level + 0.5 * sold) / (weight + 0.5)];
    });
    const mean = days.reduce((sum, [, sold]) => sum + sold, 0) / days.length;
    const variance = days.reduce((sum, [, sold]) => sum + (sold - mean) ** 2, 0) / (days.length - 1);
    const safety = 1.65 * Math.sqrt(variance * lead_days);
    forecasts.push({ sku, per_day: level, reorder_at: Math.ceil(level * lead_days + safety) });
  }
  return forecasts;
}
