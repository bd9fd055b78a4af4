export function main(ticket_id: string, text: string) {
  return { replied: ticket_id };
}
