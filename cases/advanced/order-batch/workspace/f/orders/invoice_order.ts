export async function main(order: string, cents: number) {
  if (order === "no-credit") throw new Error("over the credit limit");
  return { id: `inv-${order}` };
}
