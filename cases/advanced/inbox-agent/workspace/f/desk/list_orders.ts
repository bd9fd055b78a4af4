export function main(customer_id: string) {
  return [`order-of-${customer_id}`];
}
