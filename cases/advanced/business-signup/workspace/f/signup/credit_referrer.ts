export async function main(referrer: string, cents: number) {
  if (referrer === "gone") throw new Error("the referrer has left");
  return { id: `bonus-${referrer}` };
}
