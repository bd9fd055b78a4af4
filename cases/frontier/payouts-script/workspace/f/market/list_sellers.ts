export async function main(week: number) {
  const weeks: Record<number, string[]> = {
    1: ["ada", "small", "yen"],
    2: ["unchecked", "ada"],
    3: ["unchecked-refused"],
    4: ["listed", "refused", "ada"],
    5: ["small"],
    6: [],
    8: ["norate"], 9: ["unchecked", "refused", "closed", "rich", "small-yen"],
  };
  const currency = (id: string) => (id.endsWith("yen") || id === "norate" ? "JPY" : "EUR");
  return { sellers: weeks[week]?.map((id) => ({ id, currency: currency(id) })) ?? null };
}
