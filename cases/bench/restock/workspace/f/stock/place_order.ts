type Warehouse = { site: string; token: string };

export async function main(warehouse: Warehouse, lines: { sku: string; quantity: number }[]) {
  if (lines.length === 0) throw new Error("an order needs at least one line");
  return { deliver_to: warehouse.site, lines };
}
