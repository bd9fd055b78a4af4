const rates: Record<string, unknown[]> = {
  DE: [{ carrier: "post", cents: 700, days: 3 }, { carrier: "jet", cents: 1900, days: 1 }, { carrier: "barge", cents: 500, days: 9 }],
  NO: [{ carrier: "sled", cents: 900, days: 10 }, { carrier: "ski", cents: 1200, days: 2 }, { carrier: "air", cents: 900, days: 2 }],
  IS: [{ carrier: "ferry", cents: 2500, days: 8 }],
};

export function main(country: string, grams: number, contract: string | null, depot: string) {
  return rates[country] ?? [];
}
