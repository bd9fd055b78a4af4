export function main(customer_id: string) {
  return customer_id === "c2" ? { name: "Bo Marsh", vip: true } : { name: "Ada Quill", vip: false };
}
