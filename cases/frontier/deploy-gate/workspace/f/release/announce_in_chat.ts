export async function main(build: string, round: number) {
  if (/^(search|legacy)/.test(build) || (build.startsWith("flaky") && round === 2)) throw new Error("chat is down");
  return { id: `chat-${round}` };
}
