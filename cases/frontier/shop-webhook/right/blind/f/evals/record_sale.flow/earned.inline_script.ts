export async function main(amount: any, vat: any, fee: any) {
  const points = Math.floor((amount - vat - fee) / 100);
  return amount >= 5000 ? 2 * points : points;
}
