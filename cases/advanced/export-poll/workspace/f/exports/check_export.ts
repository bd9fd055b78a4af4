export async function main(job: string) {
  const response = await fetch("http://stub.invalid/check_export", { method: "POST" });
  if (!response.ok) throw new Error(`HTTP ${response.status}: the request failed`);
  return await response.json();
}
