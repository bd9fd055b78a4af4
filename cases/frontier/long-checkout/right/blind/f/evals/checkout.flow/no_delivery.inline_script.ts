export async function main() {
  return { amount: 0 };
}
