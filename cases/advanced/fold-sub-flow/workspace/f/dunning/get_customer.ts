export function main(id: string) {
  if (id === "gone") throw new Error("no such customer");
  const known: Record<string, string[]> = { ada: ["full", "ada", "spare"], bo: ["full", "bounce", "bo"], cy: ["full"], ed: ["bounce", "bounce2", "ed"], moved: [] };
  return { id, addresses: known[id] ?? [id], opted_out: id === "quiet" };
}
