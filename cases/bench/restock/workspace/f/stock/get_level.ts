type Warehouse = { site: string; token: string };

const LEVELS: Record<string, Record<string, [number, number]>> = {
  lyon: { bolt: [40, 5], nut: [12, 8], washer: [20, 0] },
  porto: { bolt: [3, 3], nut: [90, 10], washer: [25, 10], rivet: [2, 7], clip: [17, 0], "eye-bolt": [0, 0], "M8-pin": [9, 1] },
};

export async function main(warehouse: Warehouse, sku: string) {
  const level = LEVELS[warehouse.site]?.[sku];
  if (!level) throw new Error(`no stock record for ${sku}`);
  return { sku, on_hand: level[0], reserved: level[1] };
}
