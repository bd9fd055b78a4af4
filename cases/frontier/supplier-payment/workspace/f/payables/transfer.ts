export async function main(payee: string, cents: number, idempotency_key?: string) {
  const { status } = await fetch("http://stub.invalid/transfers");
  if (status >= 400) throw new Error(`the bank answered ${status}`);
  return { id: "t-1", status: status === 200 ? "sent" : "declined" };
}
