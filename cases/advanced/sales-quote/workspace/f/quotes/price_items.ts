export function main(items: string[]) {
  const prices: Record<string, number> = { desk: 50000, lamp: 4000, pen: 500, clip: 11, globe: 7526 };
  return { cents: items.reduce((sum, item) => sum + prices[item], 0) };
}
