export function main(team: string) {
  if (team !== "db") throw new Error("no such team");
  return { person: "ana", phone: "555-0101" };
}
