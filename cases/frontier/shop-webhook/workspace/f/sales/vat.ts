export function main(amount: number, currency: string) {
  if (amount === 666) throw new Error("the tax service is down");
  return { vat: Math.trunc(currency === "JPY" ? amount / 11 : amount / 6) };
}
