export async function main(ticket: string, outcome: string) {
  return { sent: true };
}
