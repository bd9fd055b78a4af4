export function main(day: string, orders: object[]) {
  if (day.endsWith("03")) throw new Error("quarantine is jammed");
  return { count: orders.length };
}
