export async function main(base_url: string, token: string): Promise<string[]> {
  const response = await fetch(`${base_url}/customers`, { headers: { Authorization: `Bearer ${token}` } });
  if (!response.ok) {
    throw new Error(`the CRM answered ${response.status}`);
  }
  const page = await response.json();
  return page.customers.map((customer: { name: string }) => customer.name);
}
