export async function main(seller: string) {
  if (seller === "closed") throw new Error("the account is closed");
  return { cents: seller.startsWith("small") ? 999 : seller === "rich" ? 12345 : 1000 };
}
