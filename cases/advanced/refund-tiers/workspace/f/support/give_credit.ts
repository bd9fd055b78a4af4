export async function main(ticket: string, cents: number) {
  return { id: `cr_${ticket}` };
}
