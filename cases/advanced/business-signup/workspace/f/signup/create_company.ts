export async function main(name: string, vat: string) {
  if (vat === "DE4") throw new Error("exists as co-Rival");
  if (vat === "FR5") throw new Error("the database is down");
  return { id: `co-${name}` };
}
