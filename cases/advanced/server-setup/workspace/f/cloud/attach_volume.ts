export async function main(server: string, volume: string) {
  if (volume === "busy") throw new Error("the volume is in use");
  return { id: `att-${volume}` };
}
