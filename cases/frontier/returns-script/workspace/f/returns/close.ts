export async function main(id: string, shelves: unknown[], told: unknown[]) {
  if (id.includes("locked")) throw new Error("the return is locked");
  return { id, shelves, told };
}
