export async function main(seller: string) {
  if (seller.includes("unchecked")) throw new Error("the lists are down");
  return { listed: seller === "listed" };
}
