export async function main(customer: string, booking: string) {
  if (customer === "oslo") throw new Error("the mail bounced");
  return { told: customer };
}
