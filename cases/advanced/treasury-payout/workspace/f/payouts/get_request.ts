export function main(id: string) {
  return { payee: "acme", cents: Number(id.slice(2)) };
}
