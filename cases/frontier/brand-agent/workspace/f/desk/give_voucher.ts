export function main(email: string, cents: number, max_cents: number, currency: string) {
  if (typeof max_cents !== "number") throw new Error("max_cents must be a number");
  if (cents > max_cents) throw new Error(`at most ${max_cents} cents`);
  return { code: `V${cents}` };
}
