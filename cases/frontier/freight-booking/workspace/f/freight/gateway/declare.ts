export async function main(booking: string, tariffs: string[]) {
  const { status } = await fetch("http://stub.invalid/declare");
  if (status !== 200) throw new Error(status === 503 ? "the gateway is busy" : "the request was refused");
  return { reference: `mrn-${booking}` };
}
