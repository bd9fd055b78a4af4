export async function main(region: string, host: string, version: string) {
  if (host.startsWith("stuck")) throw new Error("the host is locked");
  return { host, version };
}
