export async function main(ticket: string) {
  if (ticket === "stuck") throw new Error("the queue is unavailable");
  return { returned: ticket };
}
