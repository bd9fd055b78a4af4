export function main(offer: string) {
  if (offer.endsWith("island")) throw new Error("no service there");
  return { tracking: `van-${offer}` };
}
