export function main(ids: number[]) {
  return ids.map((id) => id * 10);
}
