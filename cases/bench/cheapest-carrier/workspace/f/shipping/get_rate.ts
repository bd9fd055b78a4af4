type Carrier = { name: string; token: string };

const TARIFFS: Record<string, { base: number; per_kg: number; countries: string[] }> = {
  Heron: { base: 4, per_kg: 2, countries: ["AT", "DE", "ES", "FR"] },
  Otter: { base: 10, per_kg: 1, countries: ["DE", "ES", "FR", "NO"] },
  "Otter sandbox": { base: 1, per_kg: 0, countries: ["DE", "FR", "NO"] },
};

const SURCHARGES: Record<string, number> = { "Heron ES": 0.75, "Otter ES": 0.25 };

export async function main(account: Carrier, country: string, kg: number) {
  const tariff = TARIFFS[account.name];
  if (!tariff.countries.includes(country)) throw new Error(`${account.name} does not serve ${country}`);
  const surcharge = SURCHARGES[`${account.name} ${country}`] ?? 0;
  return { carrier: account.name, price: tariff.base + tariff.per_kg * kg + surcharge };
}
