export async function main(email: string, cents: number) {
  if (email.startsWith("poor")) throw new Error("the card was declined");
  return { id: `pay-${cents}` };
}
