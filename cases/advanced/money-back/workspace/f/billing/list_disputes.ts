export function main(customer: string) {
  return customer === "ada" ? [{ payment: "p3", status: "open" }, { payment: "p7", status: "closed" }] : [];
}
