export async function main(volume: string) {
  if (volume === "vol-66") throw new Error("the volume is protected");
  return {};
}
