export function main(customer_id: string, order_id: string) {
  if (!order_id.startsWith(`${customer_id}-`)) throw new Error("not this customer's order");
  return { order_id, item: "copper kettle" };
}
