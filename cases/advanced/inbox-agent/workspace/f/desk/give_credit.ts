export function main(customer_id: string, ticket_id: string, cents: number, max_cents: number) {
  if (cents > max_cents) throw new Error("over the limit");
  return { credited: cents };
}
