export async function main(sku: string, quantity: number) {
  if (quantity > 100) throw new Error("ask sales: too many");
  if (sku === "jar") throw new Error("not in the price list");
  return { cents: quantity * ({ pin: 100, gem: 3333, sofa: 9999, orb: 10000, bed: 10000 }[sku] ?? 900) };
}
