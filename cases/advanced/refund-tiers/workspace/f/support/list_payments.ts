export async function main(ticket: string) {
  const payments: Record<string, object[]> = {
    T1: [
      {"id": "b", "cents": 3000, "refunded_cents": 0, "paid_at": "2025-03-01T23:30:00-05:00"},
      {"id": "a", "cents": 3000, "refunded_cents": 0, "paid_at": "2025-03-02T01:00:00+02:00"},
      {"id": "c", "cents": 3000, "refunded_cents": 0, "paid_at": "2025-03-03T09:00:00Z"},
    ],
    T2: [
      {"id": "a", "cents": 20000, "refunded_cents": 0, "paid_at": "2025-03-01T09:00:00Z"},
      {"id": "closed1", "cents": 40000, "refunded_cents": 0, "paid_at": "2025-03-02T09:00:00Z"},
      {"id": "spent", "cents": 1000, "refunded_cents": 1000, "paid_at": "2025-03-03T09:00:00Z"},
      {"id": "c", "cents": 17000, "refunded_cents": 0, "paid_at": "2025-03-04T09:00:00Z"},
      {"id": "d", "cents": 33001, "refunded_cents": 0, "paid_at": "2025-03-05T09:00:00Z"},
    ],
    T3: [
      {"id": "closed1", "cents": 9000, "refunded_cents": 0, "paid_at": "2025-03-01T09:00:00Z"},
      {"id": "a", "cents": 4000, "refunded_cents": 3000, "paid_at": "2025-03-02T09:00:00Z"},
      {"id": "closed2", "cents": 700, "refunded_cents": 0, "paid_at": "2025-03-03T09:00:00Z"},
      {"id": "spent", "cents": 1000, "refunded_cents": 1000, "paid_at": "2025-03-04T09:00:00Z"},
    ],
    T4: [
      {"id": "a", "cents": 90000, "refunded_cents": 45000, "paid_at": "2025-03-01T09:00:00Z"},
    ],
    T5: [
      {"id": "a", "cents": 100, "refunded_cents": 0, "paid_at": "2025-03-01T09:00:00Z"},
      {"id": "down", "cents": 100, "refunded_cents": 0, "paid_at": "2025-03-02T09:00:00Z"},
      {"id": "c", "cents": 100, "refunded_cents": 0, "paid_at": "2025-03-03T09:00:00Z"},
    ],
    T6: [
      {"id": "a", "cents": 6000, "refunded_cents": 6000, "paid_at": "2025-03-01T09:00:00Z"},
    ],
    T7: [
      {"id": "a", "cents": 3000, "refunded_cents": 0, "paid_at": "2025-03-01T09:00:00Z"},
      {"id": "fast", "cents": 2000, "refunded_cents": 0, "paid_at": "2025-03-02T09:00:00Z"},
      {"id": "closed1", "cents": 1000, "refunded_cents": 0, "paid_at": "2025-03-03T09:00:00Z"},
      {"id": "b", "cents": 1000, "refunded_cents": 0, "paid_at": "2025-03-04T09:00:00Z"},
      {"id": "down", "cents": 1000, "refunded_cents": 0, "paid_at": "2025-03-05T09:00:00Z"},
      {"id": "c", "cents": 1000, "refunded_cents": 0, "paid_at": "2025-03-06T09:00:00Z"},
    ],
    T8: [
      {"id": "closed1", "cents": 5001, "refunded_cents": 0, "paid_at": "2025-03-01T09:00:00Z"},
    ],
    T9: [
      {"id": "closed1", "cents": 60000, "refunded_cents": 0, "paid_at": "2025-03-01T09:00:00Z"},
      {"id": "spent", "cents": 1000, "refunded_cents": 1000, "paid_at": "2025-03-02T09:00:00Z"},
    ],
    T10: [
      {"id": "a", "cents": 100, "refunded_cents": 0, "paid_at": "2025-03-01T09:00:00Z"},
      {"id": "odd", "cents": 100, "refunded_cents": 0, "paid_at": "2025-03-02T09:00:00Z"},
    ],
    T11: [
      {"id": "a", "cents": 50001, "refunded_cents": 50000, "paid_at": "2025-03-01T09:00:00Z"},
    ],
    T12: [
      {"id": "a", "cents": 61000, "refunded_cents": 60000, "paid_at": "2025-03-01T09:00:00Z"},
    ],
    T13: [
      {"id": "g", "cents": 3, "refunded_cents": 0, "paid_at": "2025-03-08T09:00:00Z"},
      {"id": "a", "cents": 8, "refunded_cents": 0, "paid_at": "2025-03-01T09:00:00Z"},
      {"id": "b", "cents": 2, "refunded_cents": 0, "paid_at": "2025-03-02T09:00:00Z"},
      {"id": "c", "cents": 20, "refunded_cents": 0, "paid_at": "2025-03-03T09:00:00Z"},
      {"id": "closed1", "cents": 3, "refunded_cents": 0, "paid_at": "2025-03-04T09:00:00Z"},
      {"id": "d", "cents": 2, "refunded_cents": 0, "paid_at": "2025-03-05T09:00:00Z"},
      {"id": "e", "cents": 8, "refunded_cents": 0, "paid_at": "2025-03-06T09:00:00Z"},
      {"id": "f", "cents": 8, "refunded_cents": 0, "paid_at": "2025-03-07T09:00:00Z"},
    ],
    T14: [
      {"id": "a", "cents": 100, "refunded_cents": 0, "paid_at": "2025-03-01T09:00:00Z"},
      {"id": "odd", "cents": 100, "refunded_cents": 0, "paid_at": "2025-03-02T09:00:00Z"},
      {"id": "c", "cents": 100, "refunded_cents": 0, "paid_at": "2025-03-03T09:00:00Z"},
    ],
  };
  return payments[ticket];
}
