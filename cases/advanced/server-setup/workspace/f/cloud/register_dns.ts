export async function main(name: string, ip: string) {
  if (name.startsWith("www")) throw new Error("the name is taken");
  if (name === "a_b") throw new Error("the name is not valid");
  return { id: `rec-${name}` };
}
