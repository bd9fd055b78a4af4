type Crm = { base_url: string; token: string };

export async function main(crm: Crm, name: string, email: string) {
  const response = await fetch(`${crm.base_url}/contacts`, {
    method: "POST",
    headers: { authorization: `Bearer ${crm.token}`, "content-type": "application/json" },
    body: JSON.stringify({ name, email }),
  });
  if (!response.ok) throw new Error(`the CRM answered ${response.status}`);
  return await response.json();
}
