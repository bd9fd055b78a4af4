export function main(books: { token: string }, id: number, decision: string, note?: string) {
  if (!books?.token) throw new Error("books must be a resource with a token");
  if (id === 12) throw new Error("the period is closed");
  return { id, decision, note };
}
