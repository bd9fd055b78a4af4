export function main(id: string) {
  const [customer, days] = id.split("-");
  if (!days) throw new Error("no such invoice");
  return { id, customer, cents: 1000, days_late: Number(days) };
}
