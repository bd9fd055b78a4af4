export function main(orders: { id: number; buyer: string }[]) {
  const kept = orders.filter((o) => o.buyer !== "Eve").map((o) => ({ ...o, buyer: "***" }));
  return { orders: kept.sort((a, b) => a.id - b.id), count: kept.length };
}
