const PEOPLE = [
  { name: "Lena Vogt", team: "Finance" },
  { name: "Chidi Okafor", team: "Support" },
  { name: "Aiko Sato", team: "Design" },
  { name: "Bea Okafor", team: "Finance" },
];

export function main(query?: string) {
  const terms = (query ?? "").toLowerCase().split(/\s+/);
  return PEOPLE.filter(({ name, team }) => {
    const words = `${name} ${team}`.toLowerCase().split(" ");
    return terms.every((term) => words.some((word) => word.startsWith(term)));
  }).sort((a, b) => a.name.localeCompare(b.name));
}
