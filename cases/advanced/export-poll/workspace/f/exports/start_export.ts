export async function main(report: string, since: string, until: string) {
  const response = await fetch("http://stub.invalid/start_export", { method: "POST" });
  if (!response.ok) throw new Error(`HTTP ${response.status}: the request failed`);
  return await response.json();
}
