export async function main(key: string) {
  const response = await fetch("http://stub.invalid/find", { method: "POST", body: JSON.stringify({ key }) });
  if (!response.ok) throw new Error(`HTTP ${response.status}: the request failed`);
  return await response.json();
}
