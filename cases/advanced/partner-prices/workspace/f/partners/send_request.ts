export function main(request: { url: string; headers: { name: string; value: string }[]; body: string[] }) {
  return { url: request.url, status: request.headers[0].value.startsWith("key-") ? 200 : 401 };
}
