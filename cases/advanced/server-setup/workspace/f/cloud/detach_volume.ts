export async function main(attachment: string) {
  if (["att-vol-13", "att-vol-14", "att-rusty"].includes(attachment)) throw new Error("the volume is stuck");
  return {};
}
