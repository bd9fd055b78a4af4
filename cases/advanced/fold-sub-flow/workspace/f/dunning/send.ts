export function main(to: string, invoice: string, cents: number, attempt: number, tone?: string) {
  if (to.startsWith("bounce")) throw new Error("address bounces");
  return { delivered: to !== "full", tone: tone ?? "friendly" };
}
