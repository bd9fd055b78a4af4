export async function main(number: string) {
  if (number === "twice-no") throw new Error("the invoice is already booked");
  return { entry: `entry-${number}` };
}
