export function main(report: string) {
  return report === "staff" ? [{ surname: "Quill", given_name: "Ada", salary: 50, no: 7 }] : [{ warehouse: "Lyon", sku: "mug", count: 3 }];
}
