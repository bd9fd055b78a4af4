export function main(customer_id: string, text: string) {
  return { id: `ticket-${customer_id}`, text };
}
