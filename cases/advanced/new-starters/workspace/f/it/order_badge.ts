export function main(login: string, site: string) {
  if (site === "Moon") throw new Error("no such site");
  return { order: `badge-${login}` };
}
