export function main(sku: string) {
  const names = { mug: ["leeds", "lyon", "porto", "graz"], tea: ["leeds"], pen: ["lyon", "porto", "graz"], ink: ["lyon"] }[sku] ?? ["graz"];
  return names.map((name) => ({ name, zone: name === "leeds" ? "uk" : "eu" }));
}
