export async function main(item: string) {
  if (item === "fax") throw new Error("nobody sells that");
  return { supplier: "acme" };
}
