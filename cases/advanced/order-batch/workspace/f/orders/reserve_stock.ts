export async function main(order: string) {
  if (order.startsWith("sold-out")) throw new Error("out of stock");
  if (order === "restocked" && !(await fetch("http://stub.invalid/stock")).ok) throw new Error("out of stock");
  return { id: `res-${order}` };
}
