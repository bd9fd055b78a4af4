export async function main(total: number, balance: number) {
  const gift = Math.max(0, Math.min(total, balance));
  return { gift, rest: total - gift };
}
