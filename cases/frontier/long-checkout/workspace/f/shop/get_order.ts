const PARCEL = { amount: 1000, digital: false };
const DOWNLOAD = { amount: 1000, digital: true };
const ORDERS: Record<string, object> = {
  mixed: { coupon: "TEN", items: [DOWNLOAD, PARCEL] },
  download: { customer: "firm", country: "US", items: [DOWNLOAD] },
  overseas: { country: "US" },
  unlabelled: { country: "DE" },
  bundle: { customer: "firm", items: [PARCEL, DOWNLOAD] },
  declined: { customer: "broke" },
  risky: { customer: "mal" },
  riskier: { customer: "max" },
};

export function main(id: string) {
  return { id, customer: "ada", country: "FR", coupon: null, items: [PARCEL], ...ORDERS[id] };
}
