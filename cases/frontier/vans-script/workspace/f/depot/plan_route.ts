export async function main(van: string) {
  if (van === "unroutable") throw new Error("no road");
  return { route: `route-${van}` };
}
