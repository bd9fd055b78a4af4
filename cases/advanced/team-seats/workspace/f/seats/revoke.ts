export function main(email: string, seat: string) {
  if (email.startsWith("quick")) throw new Error("seat is in use");
  return { email };
}
