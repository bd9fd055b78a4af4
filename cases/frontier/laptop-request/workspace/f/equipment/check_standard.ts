export async function main(item: string) {
  if (item === "stand") throw new Error("the list is unavailable");
  return { standard: item !== "console" };
}
