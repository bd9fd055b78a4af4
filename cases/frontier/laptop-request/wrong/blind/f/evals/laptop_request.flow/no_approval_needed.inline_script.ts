export async function main() {
  return { approval: "not needed" };
}
