export function main(input: { celsius: number }): number {
  return (input.celsius * 9) / 5 + 32;
}
