export async function main(invoice: string, reason: string) {
  return { alerted: true };
}
