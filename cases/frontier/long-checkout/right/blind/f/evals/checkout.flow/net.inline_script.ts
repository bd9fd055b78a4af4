export async function main(goods: number, delivery: number) {
  return { amount: goods + delivery };
}
