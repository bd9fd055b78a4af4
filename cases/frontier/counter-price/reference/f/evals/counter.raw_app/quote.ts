const RATES: Record<string, number> = { Home: 250, Europe: 450, World: 850 };
const FEES: Record<string, number> = { Saturday: 600, Signature: 200, Fragile: 350 };
const PERCENTS = new Map([["SPRING", 5], ["STAFF", 25]]);

// As Python rounds: a half goes to the even number.
const round = (amount: number) => Math.round(amount) - Number(amount % 2 === 0.5);

// What f/post/quote gives, in cents, or nothing where its run fails.
export function quote(kg: number, zone: string, coupon: string, extras: string[]) {
  if (kg > 30) return 5000;
  let cents = 100;
  // The empty branch stores no result, so without a coupon the total gets no postage.
  if (coupon !== "") {
    const percent = PERCENTS.get(coupon.trim().toUpperCase());
    if (percent === undefined) return undefined;
    const postage = Math.ceil(kg) * RATES[zone];
    cents += postage - round((postage * percent) / 100);
  }
  for (const extra of extras) {
    if (extra === "Signature" && zone === "World") break;
    cents += FEES[extra];
  }
  return cents;
}
