export async function main(id: string) {
  const [method, ...items] = id.split("+");
  if (method === "unknown") throw new Error("no such return");
  return { items: items.length ? items : null, method, cents: 500 * items.length, days_old: id.includes("late") ? 31 : 30 };
}
