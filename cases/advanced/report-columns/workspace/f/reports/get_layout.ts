export function main(report: string) {
  return report === "staff"
    ? { surname: "Surname", given_name: "Given name", salary: "Salary", no: "No." }
    : { warehouse: "Site", sku: "Item", count: "In stock" };
}
