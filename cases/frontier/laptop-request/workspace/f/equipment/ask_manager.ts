export async function main(ticket: string) {
  if (ticket === "orphan") throw new Error("the requester has no manager");
  return { asked: ticket };
}
