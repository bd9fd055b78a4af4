export async function main(sku: string) {
  if (sku === "vase") throw new Error("stock: not in the warehouse");
  return { units: { fax: 2, tape: 1, gem: 4 }[sku] ?? 14, error: 2 };
}
