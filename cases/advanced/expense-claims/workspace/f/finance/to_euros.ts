export async function main(cents: number, currency: string) {
  return { cents: Math.round(cents * 0.8) };
}
