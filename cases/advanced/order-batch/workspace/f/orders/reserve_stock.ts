export async function main(order: string) {
  if (order.startsWith("sold-out")) throw new Error("out of stock");
  return { id: `res-${order}` };
}
