export async function main() {
  return { approved: true };
}
