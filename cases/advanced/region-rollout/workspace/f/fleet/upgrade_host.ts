export async function main(region: string, host: string, version: string) {
  if (host === "full") throw new Error("upgrade refused");
  return { host, version };
}
