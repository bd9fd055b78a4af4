export async function main(booking: string) {
  return { dock: "d4" };
}
