export function main(day: string, orders: object[]) {
  return { ticket: "T-7", count: orders.length };
}
