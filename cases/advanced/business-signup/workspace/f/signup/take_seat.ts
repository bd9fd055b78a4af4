export async function main(company: string, email: string) {
  if (email.startsWith("late")) throw new Error("no seat left");
  if (email.startsWith("down")) throw new Error("billing is down");
  return { id: `seat-${company}` };
}
