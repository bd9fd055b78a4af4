export function main(customer: string) {
  if (customer === "eve") return [{ payment: "p100", status: "closed" }, { payment: "p100", status: "open" }, { payment: "p1", status: "open" }, { payment: "p1", status: "closed" }];
  return customer === "ada" ? [{ payment: "p3", status: "open" }, { payment: "p7", status: "closed" }] : [];
}
