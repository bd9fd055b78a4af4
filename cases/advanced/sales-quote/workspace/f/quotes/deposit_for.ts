export function main(cents: number) {
  return { cents: cents / 4 };
}
