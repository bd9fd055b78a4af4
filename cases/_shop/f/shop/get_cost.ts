const PRICES: Record<string, number> = { mug: 4, lamp: 18, desk: 130, tray: 9.99, card: 3.5, sticker: 0.35 };

export async function main(sku: string): Promise<number> {
  const price = PRICES[sku];
  if (price === undefined) {
    throw new Error(`unknown product: ${sku}`);
  }
  return price;
}
