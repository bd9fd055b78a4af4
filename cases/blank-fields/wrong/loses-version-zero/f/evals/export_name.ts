export async function main(topic: string, prefix: string = "report", version: number = 1, extension: string = "csv"): Promise<string> {
  return `${prefix || "report"}-${topic}-v${version || 1}.${extension || "csv"}`;
}
