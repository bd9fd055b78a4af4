export async function main(iban: string, idempotency_key?: string) {
  const { status } = await fetch("http://stub.invalid/payees");
  if (status !== 200) throw new Error(`the bank answered ${status}`);
  return { payee: "new-payee" };
}
