export function main(day: string, orders: { cents: number }[]) {
  if (day.endsWith("04")) throw new Error("warehouse is full");
  return { count: orders.length };
}
