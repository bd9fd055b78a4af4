export async function main(step: string, message: string) {
  return { paged: message };
}
