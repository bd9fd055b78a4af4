export async function main(seller: string, cents: number, currency: string) {
  if (seller === "norate") throw new Error("no rate");
  return { quote: { amount: 1600 } };
}
