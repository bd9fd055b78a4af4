export function main(reader: string, fields: string[]) {
  return fields.filter((field) => reader === "guest@x.io" || (reader === "lead@x.io" && field === "salary") || (reader === "temp@x.io" && field !== "sku")).sort();
}
