export async function main(record: string) {
  const { status } = await fetch("http://stub.invalid/chat");
  if (status !== 200) throw new Error("the chat service is down");
  return { ts: "1" };
}
