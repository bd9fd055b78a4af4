export async function main(tally: any, announcement: string, chat_failed: boolean) {
  if (!tally.done) throw new Error("Round 1: fewer than two approvals count after four answers");
  return {
    window: tally.counted.map((a: any) => a.window).find(Boolean) ?? "now",
    by: tally.counted.map((a: any) => a.by),
    announcement,
    chat_failed,
  };
}
