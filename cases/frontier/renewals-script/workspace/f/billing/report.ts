export async function main(day: string, renewed: string[], others: number) {
  return { day, renewed, others };
}
