export function main(net: number): number {
  return Math.round(net * 120) / 100;
}
