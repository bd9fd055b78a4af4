export async function main() {
  throw new Error("an item is not standard");
}
