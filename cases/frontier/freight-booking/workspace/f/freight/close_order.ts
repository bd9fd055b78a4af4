export async function main(booking: string, invoice: string) {
  return { booking, invoice };
}
