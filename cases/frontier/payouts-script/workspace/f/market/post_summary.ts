export async function main(week: number, outcomes: unknown[]) {
  return { week, outcomes };
}
