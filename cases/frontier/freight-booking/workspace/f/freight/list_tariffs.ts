export async function main(order: string) {
  return ["8471"];
}
