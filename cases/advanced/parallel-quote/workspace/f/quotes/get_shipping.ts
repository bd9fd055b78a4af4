export async function main(sku: string, country: string) {
  if (country === "AQ") throw new Error("no carrier");
  return { cents: 700, days: 4 };
}
