export async function main(ticket: string, orders: string[]) {
  if (ticket === "locked") throw new Error("the ticket is locked");
  return { orders };
}
