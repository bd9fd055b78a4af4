export async function main(round: string, awards: unknown[]) {
  return { round, awards };
}
