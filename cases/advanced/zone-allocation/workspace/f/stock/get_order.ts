export function main(id: string) {
  const [zone, ...skus] = id.split("-");
  return { zone, lines: skus.map((sku) => ({ sku, quantity: sku === "cup" ? 5 : 2, dropship: sku === "sofa" || sku === "bed" })) };
}
