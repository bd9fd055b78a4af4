export async function main(transfer: string) {
  if (transfer.includes("-gone")) throw new Error("the money has left");
  return { recalled: transfer };
}
