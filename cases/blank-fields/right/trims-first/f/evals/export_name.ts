function filled(value: string | number | null | undefined, fallback: string): string {
  return String(value ?? "").trim() || fallback;
}

export async function main(topic: string, prefix?: string, version?: number, extension?: string): Promise<string> {
  return `${filled(prefix, "report")}-${topic.trim()}-v${filled(version, "1")}.${filled(extension, "csv")}`;
}
