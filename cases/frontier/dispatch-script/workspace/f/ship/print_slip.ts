export function main(tracking: string, date: string, lines: string[], total: string, footer: string | null, copies: number | null) {
  return { job: `slip-${tracking}` };
}
