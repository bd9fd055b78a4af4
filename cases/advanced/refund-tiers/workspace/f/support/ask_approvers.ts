export async function main(ticket: string, team: string, cents: number) {
  return { notified: true };
}
