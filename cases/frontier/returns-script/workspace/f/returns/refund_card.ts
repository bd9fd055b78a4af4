export async function main(id: string, cents: number) {
  if (id.includes("old")) throw new Error("the card has expired");
  return { reference: "refund-1" };
}
