export async function main(refund: string) {
  if (refund.includes("fast")) throw new Error("the refund has settled");
  return {};
}
