const RATE_PER_KG: Record<string, number> = { domestic: 2, international: 7 };
const BASE_FEE = 5;

export async function main(weight_kg: number, zone: string, order_value: number): Promise<number> {
  const rate = RATE_PER_KG[zone];
  if (rate === undefined) {
    throw new Error(`unknown zone: ${zone}`);
  }
  if (zone === "domestic" && order_value >= 50) {
    return 0;
  }
  return BASE_FEE + Math.ceil(weight_kg) * rate;
}
