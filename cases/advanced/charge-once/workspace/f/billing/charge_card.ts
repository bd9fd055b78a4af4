export async function main(customer: string, cents: number, key: string) {
  const response = await fetch("http://stub.invalid/charges", { method: "POST", body: JSON.stringify({ customer, cents, key }) });
  if (!response.ok) throw new Error(`HTTP ${response.status}: the request failed`);
  return await response.json();
}
