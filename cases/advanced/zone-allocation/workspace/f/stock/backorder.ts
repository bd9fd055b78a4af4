export function main(sku: string, quantity: number) {
  return { backordered: sku };
}
