export function main(cents: number, country: string) {
  return { cents: cents + cents / 5, vat: cents / 5 };
}
