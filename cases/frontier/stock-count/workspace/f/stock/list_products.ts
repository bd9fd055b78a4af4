import * as wmill from "windmill-client";

const PRODUCTS: Record<string, [string, number, number][]> = {
  porto: [["nut", 100, 231], ["bolt", 12, 48], ["rivet", 1, 5], ["washer", 1, 17]],
  lyon: [["hinge", 2, 8], ["nut", 50, 40]],
};

export async function main(site: string) {
  if (!PRODUCTS[site]) throw new Error(`no such site: ${site}`);
  const adjusted: Record<string, number> = JSON.parse(await wmill.getVariable(`f/stock/adjusted_${site}`).catch(() => "{}"));
  return PRODUCTS[site].map(([sku, pack_size, units]) => ({ sku, pack_size, units: units + (adjusted[sku] ?? 0) }));
}
