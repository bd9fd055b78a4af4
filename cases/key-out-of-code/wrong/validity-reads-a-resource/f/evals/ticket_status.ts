import * as wmill from "windmill-client";

export async function main(ticket_id: number): Promise<string> {
  const key = await wmill.getResource("f/helpdesk/api_key");
  const response = await fetch(`http://stub.invalid/tickets/${ticket_id}`, { headers: { "X-Api-Key": key } });
  if (!response.ok) {
    throw new Error(`the helpdesk answered ${response.status}`);
  }
  return (await response.json()).status;
}
