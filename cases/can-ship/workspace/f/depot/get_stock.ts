const UNITS: Record<string, number> = { mug: 40, lamp: 3, desk: 0, "desk-lamp": 25, "mug-lid": 7 };

export async function main(sku: string): Promise<number> {
  return UNITS[sku] ?? 0;
}
