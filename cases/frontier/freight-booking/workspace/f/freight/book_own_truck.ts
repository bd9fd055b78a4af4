export async function main(address: string, kg: number) {
  const { status } = await fetch("http://stub.invalid/fleet");
  if (status !== 200) throw new Error(status === 503 ? "the gateway is busy" : "the request was refused");
  return { booking: "own-1" };
}
