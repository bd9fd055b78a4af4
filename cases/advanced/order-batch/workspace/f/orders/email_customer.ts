export async function main(customer: string, tracking: string) {
  if (customer === "cy") throw new Error("the email bounced");
  return { id: `mail-${customer}` };
}
