export async function main(order: string) {
  const orders: Record<string, [string, number, string]> = {
    big: ["ann", 50000, "card"], free: ["bo", 0, "card"], bounces: ["cy", 49999, "invoice"], "sold-out": ["di", 60000, "card"],
    declined: ["ed", 900, "card"], again: ["ed", 100, "card"], void: ["flo", 100, "card"], "no-address": ["gus", 70000, "invoice"],
    "po-box": ["hal", 0, "card"], disputed: ["ida", 80000, "card"],
    "sold-out-2": ["ed", 5, "card"], "sold-out-3": ["jo", 5, "card"], spare: ["di", 0, "card"], restocked: ["ray", 300, "invoice"],
    "lost-invoice": ["kim", 50000, "invoice"], "lost-card": ["lu", 49999, "card"], "lost-penny": ["mo", 1, "card"], dear: ["ned", 70000, "card"],
    gratis: ["oz", 0, "invoice"], "no-credit": ["pia", 300, "invoice"], fragile: ["quin", 60000, "invoice"],
  };
  if (!orders[order]) throw new Error("no such order");
  const [customer, cents, terms] = orders[order];
  return { id: order, customer, cents, terms, cancelled: order === "void" };
}
