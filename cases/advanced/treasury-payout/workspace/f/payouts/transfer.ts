export async function main(payee: string, cents: number, approved_by: string) {
  const { status } = await fetch("http://stub.invalid/bank");
  if (status === 503) throw new Error("the bank is unavailable");
  if (status !== 200) throw new Error("the account is closed");
  return { transfer: `tr-${cents}` };
}
