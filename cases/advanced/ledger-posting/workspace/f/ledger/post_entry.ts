export async function main(entry: string, cents: number, balance: number) {
  const { status } = await fetch("http://stub.invalid/post");
  if (status === 503) throw new Error("the ledger is busy");
  if (status !== 200 || cents === 0) throw new Error("the entry was refused");
  return { balance: balance + cents, covered: balance + cents >= 0 };
}
