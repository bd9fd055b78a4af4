export async function main(order: string, cents: number) {
  if (order === "declined") throw new Error("card declined");
  return { id: `ch-${order}` };
}
