const PER_EURO: Record<string, number> = { EUR: 1, USD: 1.25, GBP: 0.75 };

export async function main(euros: number, currency: string): Promise<number> {
  const rate = PER_EURO[currency];
  if (rate === undefined) {
    throw new Error(`unknown currency: ${currency}`);
  }
  return euros * rate;
}
