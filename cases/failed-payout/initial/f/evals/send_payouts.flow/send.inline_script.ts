export async function main(bank_url: string, payout: { to: string; cents: number }) {
  const response = await fetch(`${bank_url}/payouts`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(payout),
  });
  if (!response.ok) {
    throw new Error(`the bank refused the payout to ${payout.to}`);
  }
  return await response.json();
}
