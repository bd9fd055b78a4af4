export async function main(vat: string) {
  return { DE2: { id: "co-Globex", seats: 1 }, DE3: { id: "co-Initech", seats: 0 }, FR2: { id: "co-Mars", seats: 0 } }[vat] ?? { id: null };
}
