export async function main(items: { price: number }[]): Promise<number[]> {
  return items.map((item) => item.price);
}
