export function main(member: string) {
  if (member.includes("full")) throw new Error("the mailbox is full");
  return { sent: true };
}
