const mug = { name: "mug", grams: 300, cents: 1250, quantity: 2, options: { size: "L", colour: "red" } };
const orders: Record<string, unknown> = {
  A1: {
    placed_at: "2025-03-04T23:30:00Z", country: "DE", customer: { name: "Ada Quill", company: { vat: "DE123" } },
    lines: [mug, { name: "Zinc tray", grams: 900, cents: 50000, quantity: 2, options: {} }, { name: "Apron", grams: 150, cents: 900, quantity: 3, options: { size: "M" } }],
  },
  B2: { placed_at: "2025-11-20T08:00:00Z", country: "IS", customer: { name: "Bo Marsh", company: null }, lines: [{ ...mug, cents: 49999 }] },
  D4: { placed_at: "2025-12-01T08:00:00Z", country: "IS", customer: { name: "Di Lund", company: null }, lines: [{ ...mug, cents: 61725 }] },
  E5: { placed_at: "2025-01-09T00:10:00Z", country: "NO", customer: { name: "Ed Berg", company: { vat: "" } }, lines: [{ ...mug, cents: 25005, options: { size: 0, colour: "" } }] },
  C3: { placed_at: "2025-11-21T08:00:00Z", country: "AQ", customer: { name: "Cy Frost", company: null }, lines: [mug] },
};

export function main(id: string) {
  return orders[id];
}
