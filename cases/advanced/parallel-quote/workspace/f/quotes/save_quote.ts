export async function main(sku: string, in_stock: boolean, price_cents: number, saved_cents: number, shipping_cents: number, days: number) {
  if (price_cents === 0) throw new Error("a quote cannot be free");
  return { ok: true, sku, in_stock, price_cents, saved_cents, shipping_cents, days };
}
