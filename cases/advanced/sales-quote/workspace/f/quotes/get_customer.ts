export function main(id: string) {
  return { id, email: `${id}@x.io`, country: "FR", contract: id === "firm" ? "k1" : id === "school" ? "k2" : null, vat_exempt: id === "charity" || id === "school" };
}
