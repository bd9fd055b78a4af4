import * as wmill from "windmill-client";

export async function main(site: string, sku: string, delta: number) {
  if (!site || !Number.isInteger(delta)) throw new Error("a site and a whole number of units are required");
  if (sku === "hinge") throw new Error("the books did not answer");
  if (sku === "rivet") return { ok: false, reason: "the product is frozen" };
  const path = `f/stock/adjusted_${site}`;
  const adjusted: Record<string, number> = JSON.parse(await wmill.getVariable(path).catch(() => "{}"));
  await wmill.setVariable(path, JSON.stringify({ ...adjusted, [sku]: (adjusted[sku] ?? 0) + delta }));
  return { ok: true };
}
