export function main(id: string, cents: number) {
  if (id === "refused") throw new Error("the bank refused");
  return { id, cents };
}
