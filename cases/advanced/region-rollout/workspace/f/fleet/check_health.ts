export async function main(region: string, host: string) {
  if (host === "mute") throw new Error("no answer");
  if (host === "slow" && !(await fetch("http://stub.invalid/health")).ok) throw new Error("no answer");
  return { host, healthy: !host.startsWith("sick") };
}
