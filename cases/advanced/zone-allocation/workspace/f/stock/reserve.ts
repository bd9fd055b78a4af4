export function main(site: string, sku: string, quantity: number) {
  if (sku === "lamp") throw new Error("the site does not answer");
  return { site, short: site === "lyon" };
}
