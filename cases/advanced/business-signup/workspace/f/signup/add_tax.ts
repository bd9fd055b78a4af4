export async function main(cents: number, country: string) {
  return { cents: Math.round(cents * (country === "DE" ? 1.19 : 1.2)) };
}
