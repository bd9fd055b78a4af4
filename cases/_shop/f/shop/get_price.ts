const PRICES: Record<string, number> = { mug: 12, lamp: 40, desk: 250 };

export async function main(sku: string): Promise<number> {
  const price = PRICES[sku];
  if (price === undefined) {
    throw new Error(`unknown product: ${sku}`);
  }
  return price;
}
