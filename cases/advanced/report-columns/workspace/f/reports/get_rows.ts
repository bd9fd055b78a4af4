export function main(report: string) {
  if (report === "pay") return [{ salary_band: "B", salary: 50, bonus: 0 }, { salary_band: "A", salary: 40, bonus: 5 }];
  return report === "staff" ? [{ surname: "Quill", given_name: "Ada", salary: 50, no: 7 }] : [{ warehouse: "Lyon", sku: "mug", count: 3 }];
}
