export function main(ticket_id: string) {
  return { handed_over: ticket_id };
}
