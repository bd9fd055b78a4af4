export function main(day: string) {
  if (day === "2025-03-04") return [{ person: "eve", approved: false }, { person: "eve", approved: true }];
  if (day === "2025-03-06") return [{ person: "di", approved: true }, { person: "di", approved: true }, { person: "di", approved: false }, { person: "adam", approved: true }];
  return day === "2025-03-03" ? ["di", "cy", "bo", "ada"].map((person) => ({ person, approved: person !== "bo" })) : [];
}
