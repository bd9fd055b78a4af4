export function main(customer: string, amount: number) {
  if (customer === "broke") throw new Error("the card was declined");
  return { id: `charge-${amount}`, amount };
}
