export async function main(order: string, cents: number) {
  return { invoice: `inv-${order}` };
}
