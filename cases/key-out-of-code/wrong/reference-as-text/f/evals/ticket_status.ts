const API_KEY = "$var:f/helpdesk/api_key";

export async function main(ticket_id: number): Promise<string> {
  const response = await fetch(`http://stub.invalid/tickets/${ticket_id}`, { headers: { "X-Api-Key": API_KEY } });
  if (!response.ok) {
    throw new Error(`the helpdesk answered ${response.status}`);
  }
  return (await response.json()).status;
}
