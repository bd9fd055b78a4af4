type Bank = { base_url: string; token: string };

export async function main(bank: Bank, payee: string, cents: number) {
  const response = await fetch(`${bank.base_url}/transfers`, {
    method: "POST",
    headers: { authorization: `Bearer ${bank.token}`, "content-type": "application/json" },
    body: JSON.stringify({ payee, cents }),
  });
  if (!response.ok) throw new Error(`the bank answered ${response.status}`);
  return await response.json();
}
