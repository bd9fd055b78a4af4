export function main(order: string) {
  if (order.endsWith("shut")) throw new Error("the store is shut");
  return { shelf: 4 };
}
