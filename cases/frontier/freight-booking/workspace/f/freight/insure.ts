export async function main(order: string, cents: number) {
  return { insured: order };
}
