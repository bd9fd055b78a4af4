export async function main(seller: string, amount: number) {
  if (!seller) throw new Error("no seller");
  if (seller.includes("refused")) throw new Error("the bank refused");
  return { paid: seller };
}
