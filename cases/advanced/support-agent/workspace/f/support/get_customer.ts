export function main(customer_id: string) {
  return { c1: { name: "Ada Quill", refund_limit_cents: 2000 }, c2: { name: "Bo Marsh", refund_limit_cents: 0 } }[customer_id];
}
