export function main(customer_id: string, order_id: string, cents: number, limit_cents: number) {
  if (cents > limit_cents) throw new Error("over the limit");
  return { id: `refund-${cents}`, customer_id, order_id };
}
