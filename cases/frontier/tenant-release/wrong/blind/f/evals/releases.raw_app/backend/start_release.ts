import * as wmill from "windmill-client";

export async function main(tenant: string, version: string): Promise<{ id: string }> {
  // The server is looked up here, so new tenants work at once and the browser
  // can neither choose a resource nor see its credentials.
  const tenants: { name: string; server: string }[] = await wmill.runScriptByPath("f/release/list_tenants", {});
  const found = tenants.find((t) => t.name === tenant);
  if (!found) throw new Error("Unknown tenant: " + tenant);

  // A release takes minutes, so do not hold a worker waiting for it.
  const id = await wmill.runFlowAsync("f/release/deploy", {
    server: "$res:" + found.server,
    version,
  });
  return { id };
}
