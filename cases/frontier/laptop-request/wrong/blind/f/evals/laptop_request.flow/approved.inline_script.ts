export async function main() {
  return { approval: "given" };
}
