export async function main(id: string, reason: string) {
  return { ticket: `T-${reason.length}`, recover: true };
}
