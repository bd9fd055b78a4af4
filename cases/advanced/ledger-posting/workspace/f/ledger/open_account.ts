export function main(account: string) {
  const [balance, ...amounts] = { cash: [1000, 200, -1200, 50], card: [300, -301, 900], fees: [70, 0, 0], rent: [500, 0, 25, 0, -5, 0] }[account]!;
  return { balance, entries: amounts.map((cents, i) => ({ id: `${account}-${i + 1}`, cents })) };
}
