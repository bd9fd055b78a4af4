export function main(order: string, lines: { sku: string; site: string }[]) {
  return { order, lines };
}
