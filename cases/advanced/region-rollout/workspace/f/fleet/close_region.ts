export async function main(region: string, status: string, upgraded: string[]) {
  if (region === "lab") throw new Error("unknown region");
  if (region === "dev" && status === "reverted") throw new Error("the region is locked");
  return { region, status, upgraded };
}
