export async function main(items: { price: number; quantity: number }[]): Promise<number[]> {
  return items.map((item) => item.price * item.quantity);
}
