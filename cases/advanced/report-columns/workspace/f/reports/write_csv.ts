export function main(fields: string[], headings: string[], rows: Record<string, unknown>[]) {
  return { csv: [headings, ...rows.map((row) => fields.map((field) => row[field]))].map((line) => line.join(";")).join(" / ") };
}
