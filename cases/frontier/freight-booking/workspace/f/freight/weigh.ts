export async function main(pallet: string) {
  if (pallet === "p9") throw new Error("the scales are overloaded");
  return { kg: pallet === "p1" ? 300 : 450 };
}
