export async function main(topic: string, prefix: string = "report", version: number = 1, extension: string = "csv"): Promise<string> {
  return `${prefix}-${topic}-v${version}.${extension}`;
}
