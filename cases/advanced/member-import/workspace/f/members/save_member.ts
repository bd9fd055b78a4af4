export function main(email: string) {
  if (email.startsWith("old")) throw new Error("already a member");
  return { member: `m-${email}` };
}
