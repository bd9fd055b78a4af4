export function main(login: string, team: string) {
  if (team === "typo") throw new Error("no such team");
  return { login, team };
}
