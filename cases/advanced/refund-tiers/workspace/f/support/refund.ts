export async function main(payment: string, cents: number) {
  if (payment.startsWith("closed")) throw new Error("the card is closed");
  if (payment === "down") throw new Error("the provider is down");
  if (payment === "odd") throw new Error("unknown payment");
  return { id: `re_${payment}` };
}
