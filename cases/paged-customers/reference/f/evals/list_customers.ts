export async function main(base_url: string, token: string): Promise<string[]> {
  const names: string[] = [];
  let cursor: string | null = null;
  do {
    const query = cursor ? `?cursor=${encodeURIComponent(cursor)}` : "";
    const response = await fetch(`${base_url}/customers${query}`, { headers: { Authorization: `Bearer ${token}` } });
    if (!response.ok) {
      throw new Error(`the CRM answered ${response.status}`);
    }
    const page = await response.json();
    names.push(...page.customers.map((customer: { name: string }) => customer.name));
    cursor = page.next_cursor;
  } while (cursor);
  return names;
}
