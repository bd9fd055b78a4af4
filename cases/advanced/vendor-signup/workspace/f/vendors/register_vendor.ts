export async function main(vendor: string, score: number | null) {
  const { status } = await fetch("http://stub.invalid/register");
  if (status !== 200) throw new Error("the register service is down");
  return { record: `rec-${vendor}` };
}
