export async function main(invoice: string, charge: string) {
  const response = await fetch("http://stub.invalid/paid", { method: "POST", body: JSON.stringify({ invoice, charge }) });
  if (!response.ok) throw new Error(`HTTP ${response.status}: the request failed`);
  return await response.json();
}
