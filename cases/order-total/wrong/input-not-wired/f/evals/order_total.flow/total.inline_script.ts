export async function main(amounts: number[]): Promise<number> {
  return amounts.reduce((sum, amount) => sum + amount, 0);
}
