const UNITS: Record<string, number> = { mug: 0, lamp: 50, desk: 6 };

export async function main(sku: string): Promise<number> {
  return UNITS[sku] ?? 0;
}
