export async function main(vendor: string) {
  const { status } = await fetch("http://stub.invalid/score");
  if (status !== 200) throw new Error("the score service is down");
  return { score: vendor === "nil" ? 0 : 71 };
}
