export function main(email: string, team: string, role: string, days?: number) {
  if (email.startsWith("late")) throw new Error("licence server: no seats left on this plan");
  return { email, seat: `${team}/${role}/${days ?? "for good"}` };
}
