export async function main(booking: string, pallet: string) {
  const { status } = await fetch("http://stub.invalid/label");
  if (status !== 200) throw new Error(status === 503 ? "the gateway is busy" : "the request was refused");
  return { label: `${booking}/${pallet}` };
}
