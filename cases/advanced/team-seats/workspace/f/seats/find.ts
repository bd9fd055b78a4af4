export function main(email: string) {
  if (!email.includes("@")) throw new Error(`no such address: ${email}`);
  return { email, has_seat: email.startsWith("held") };
}
