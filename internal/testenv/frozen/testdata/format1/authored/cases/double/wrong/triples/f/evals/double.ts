export function main(n: number) {
  return n * 3;
}
