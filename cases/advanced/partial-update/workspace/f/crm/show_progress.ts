export function main(updated: object[], failed: number[]) {
  return { updated, failed };
}
