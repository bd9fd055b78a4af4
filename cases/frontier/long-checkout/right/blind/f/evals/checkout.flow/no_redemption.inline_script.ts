export async function main() {
  return { id: null, amount: 0 };
}
