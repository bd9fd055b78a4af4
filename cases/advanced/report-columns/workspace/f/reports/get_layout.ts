export function main(report: string) {
  if (report === "pay") return { salary_band: "Pay", salary: "Pay", bonus: "Bonus" };
  return report === "staff"
    ? { surname: "Surname", given_name: "Given name", salary: "Salary", no: "No." }
    : { warehouse: "Site", sku: "Item", count: "In stock" };
}
