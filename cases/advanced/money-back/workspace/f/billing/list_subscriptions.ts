export function main(customer: string) {
  return customer === "ada" ? [{ id: "s1", status: "active" }] : [];
}
