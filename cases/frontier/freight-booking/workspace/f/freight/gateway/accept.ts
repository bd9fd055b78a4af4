export async function main(offer: string) {
  const { status } = await fetch("http://stub.invalid/accept");
  if (status !== 200) throw new Error(status === 503 ? "the gateway is busy" : "the request was refused");
  return { booking: "hired-1" };
}
