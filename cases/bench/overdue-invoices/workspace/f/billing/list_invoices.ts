type Ledger = { company: string; token: string };

const INVOICES: Record<string, object[]> = {
  retail: [
    { number: "R-2", email: "noor@example.com", amount: 80, due_on: "2025-02-10", paid: false },
    { number: "R-1", email: "finn@example.com", amount: 120, due_on: "2025-01-20", paid: false },
    { number: "R-3", email: "mei@example.com", amount: 45, due_on: "2025-01-05", paid: true },
    { number: "R-6", email: "ola@example.com", amount: 60, due_on: "2025-03-02", paid: false },
    { number: "R-5", email: "ola@example.com", amount: 950, due_on: "2025-02-25", paid: false },
    { number: "R-4", email: "noor@example.com", amount: 80, due_on: "2024-12-28", paid: false },
    { number: "R-7", email: "mei@example.com", amount: 15, due_on: "2025-04-01", paid: true },
  ],
  wholesale: [
    { number: "W-7", email: "buyer@example.org", amount: 900, due_on: "2025-02-28", paid: false },
    { number: "W-8", email: "shop@example.org", amount: 300, due_on: "2025-03-01", paid: false },
    { number: "W-80", email: "shop@example.org", amount: 7, due_on: "2025-03-01", paid: false },
  ],
};

export async function main(ledger: Ledger) {
  return INVOICES[ledger.company];
}
