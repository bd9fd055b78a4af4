export function main(id: string) {
  return { id, archived: id === "old" };
}
