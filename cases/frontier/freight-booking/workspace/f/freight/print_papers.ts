export async function main(reference: string) {
  return { printed: reference };
}
