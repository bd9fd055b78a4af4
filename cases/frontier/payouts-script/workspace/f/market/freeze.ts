export async function main(seller: string) {
  return { frozen: seller };
}
