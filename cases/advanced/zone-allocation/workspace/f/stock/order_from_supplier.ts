export function main(order: string, skus: string[]) {
  return { ordered: skus.length };
}
