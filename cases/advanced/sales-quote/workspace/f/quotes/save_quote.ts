export function main(customer: string, total: number, vat: number, due_now: number, number?: string) {
  return { id: "quote-1", number: number ?? null, total, vat, due_now };
}
