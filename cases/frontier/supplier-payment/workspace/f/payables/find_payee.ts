export async function main(iban: string) {
  if (iban.startsWith("new")) throw new Error("no such payee");
  return { payee: "known-payee" };
}
