export function main(month: string, slips: string[], missing: number) {
  if (slips.length === 0) throw new Error("nothing to submit");
  return { slips, missing };
}
