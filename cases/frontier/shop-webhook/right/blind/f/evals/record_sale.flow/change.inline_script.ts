// What a sale of this amount comes to in the main ledger.
// Keep in line with the steps fee, earned, points and voucher.
function asSale(amount: number, vat: number, currency: string, hasEmail: boolean) {
  const fee =
    amount < 500 ? 0 : Math.round(amount * 15 / 1000) + (currency === "JPY" ? 40 : 25);
  const base = Math.floor((amount - vat - fee) / 100);
  const earned = amount >= 5000 ? 2 * base : base;
  const points = hasEmail && earned > 0 ? earned : 0;
  return { vat, fee, points, voucher: points >= 150 };
}

export async function main(
  before: number,
  after: number,
  vat_before: number,
  vat_after: number,
  currency: string,
  has_email: boolean
) {
  const was = asSale(before, vat_before, currency, has_email);
  const now = asSale(after, vat_after, currency, has_email);
  return {
    vat: now.vat - was.vat,
    fee: now.fee - was.fee,
    points: now.points - was.points,
    cancel_voucher: was.voucher && !now.voucher,
    // Rounding can give a slightly smaller amount more points.
    issue_voucher: !was.voucher && now.voucher,
  };
}
