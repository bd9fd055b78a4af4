export function main(since: string) {
  return [];
}
