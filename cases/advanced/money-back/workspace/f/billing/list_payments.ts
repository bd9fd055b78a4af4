const PAYMENTS: Record<string, [string, string, string, number, number][]> = {
  ada: [
    ["p1", "2025-03-20", "settled", 1000, 0],
    ["p2", "2025-03-18", "pending", 200, 0],
    ["p3", "2025-03-15", "settled", 300, 0],
    ["p4", "2025-03-10", "settled", 900, 250],
    ["p5", "2025-03-08", "settled", 400, 400],
    ["p6", "2025-03-05", "failed", 600, 0],
    ["p7", "2025-03-01", "settled", 500, 0],
    ["p8", "2025-02-28", "settled", 700, 0],
  ],
  eve: [
    ["p10", "2025-03-20", "settled", 333, 332],
    ["p100", "2025-03-19", "settled", 200, 0],
    ["p1", "2025-03-18", "settled", 150, 0],
    ["p11", "2025-03-12", "pending", 200, 0],
    ["p12", "2025-03-11", "failed", 200, 0],
    ["p13", "2025-03-10", "pending", 200, 0],
    ["p14", "2025-03-02", "settled", 75, 0],
  ],
  flo: [
    ["p15", "2025-03-20", "settled", 400, 0],
    ["refused", "2025-03-10", "settled", 300, 0],
  ],
  bo: [
    ["refused", "2025-02-20", "settled", 300, 0],
    ["p9", "2025-02-10", "settled", 400, 0],
  ],
};

export function main(customer: string, cursor?: string | null) {
  if (customer === "di") throw new Error("the ledger is down");
  const all = PAYMENTS[customer] ?? [];
  const from = cursor ? Number(cursor.slice(3)) : 0;
  const payments = all.slice(from, from + 3).map(([id, date, status, cents, refunded_cents]) => ({ id, date, status, cents, refunded_cents }));
  return { payments, next: from + 3 < all.length ? `at-${from + 3}` : null };
}
