const PRICES: Record<string, number> = { mug: 12, lamp: 40, desk: 250, tray: 7.24, card: 3.5, sticker: 0 };

export async function main(sku: string): Promise<number> {
  const price = PRICES[sku];
  if (price === undefined) {
    throw new Error(`unknown product: ${sku}`);
  }
  return price;
}
