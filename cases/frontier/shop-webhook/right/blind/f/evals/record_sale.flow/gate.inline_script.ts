export async function main(ignored: boolean) {
  return { ignored };
}
