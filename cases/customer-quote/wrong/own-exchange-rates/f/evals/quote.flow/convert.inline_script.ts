export async function main(euros: number, currency: string): Promise<number> {
  const perEuro: Record<string, number> = { EUR: 1, USD: 1.1, GBP: 0.85 };
  return euros * perEuro[currency];
}
