export async function main(gb: number) {
  if (gb > 1000) throw new Error("the volume is too large");
  return { id: `vol-${gb}` };
}
