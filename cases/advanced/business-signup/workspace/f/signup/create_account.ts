export async function main(email: string, company: string | null, payment: string | null, seat: string | null) {
  if (email.includes("bad")) throw new Error("the address is blocked");
  return { id: `acc-${email}`, company };
}
