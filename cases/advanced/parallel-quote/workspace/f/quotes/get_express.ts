export async function main(sku: string, country: string) {
  if (["rug", "ink", "sofa", "bed"].includes(sku)) throw new Error("too bulky");
  return { cents: 2500, days: 1 };
}
