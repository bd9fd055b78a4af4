export function main(id: string) {
  const [zone, ...skus] = id.split("-");
  return { zone, lines: skus.map((sku) => ({ sku, quantity: 2, dropship: sku === "sofa" || sku === "bed" })) };
}
