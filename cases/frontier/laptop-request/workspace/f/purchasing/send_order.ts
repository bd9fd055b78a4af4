export async function main(supplier: string, item: string) {
  return { order: `${supplier}-${item}` };
}
