export async function main(order: string) {
  const { status } = await fetch("http://stub.invalid/courier");
  if (status !== 200) throw new Error("the courier is down");
  return { offer: `offer-${order}` };
}
