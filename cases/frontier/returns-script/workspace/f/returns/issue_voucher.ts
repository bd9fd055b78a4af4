export async function main(id: string, cents: number) {
  if (id.includes("old")) throw new Error("the account is closed");
  return { reference: "voucher-1" };
}
