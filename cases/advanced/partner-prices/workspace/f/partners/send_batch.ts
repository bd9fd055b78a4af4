export async function main(batch: { label: string; requests: { url: string; headers: { name: string; value: string }[]; body: string[] }[] }) {
  const first = (await fetch("http://stub.invalid/gateway")).status === 202;
  const statuses: Record<string, number> = { busy: first ? 500 : 200, down: first ? 503 : 502, odd: 499 };
  return batch.requests.map(({ url, headers, body }) => ({ url, status: headers[0].value.startsWith("key-") ? (statuses[body[0]] ?? 200) : 401 }));
}
