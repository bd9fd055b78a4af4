export async function main(id: string) {
  return { id, iban: id.replace(/-.*/, "-iban"), cents: 4200 };
}
