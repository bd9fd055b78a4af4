export async function main(seller: string) {
  return { cents: seller === "small" ? 999 : 1000 };
}
