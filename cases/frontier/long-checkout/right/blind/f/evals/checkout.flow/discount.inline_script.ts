export async function main(amount: number, percent: number) {
  return { amount: amount - (amount * percent) / 100 };
}
