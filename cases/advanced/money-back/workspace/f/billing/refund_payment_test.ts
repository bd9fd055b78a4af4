export function main(id: string, cents: number) {
  return { id, cents };
}
