export async function main(items: { amount: number }[]) {
  return { amount: items.reduce((sum, item) => sum + item.amount, 0) };
}
