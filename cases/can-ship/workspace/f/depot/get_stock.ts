const UNITS: Record<string, number> = { mug: 40, lamp: 3, desk: 0 };

export async function main(sku: string): Promise<number> {
  return UNITS[sku] ?? 0;
}
