const OPEN: Record<string, number> = { "Crash: TypeError in checkout": 41, "Crash: Timeout in search": 7 };

export async function main(title: string) {
  return { issue_number: OPEN[title] ?? null };
}
