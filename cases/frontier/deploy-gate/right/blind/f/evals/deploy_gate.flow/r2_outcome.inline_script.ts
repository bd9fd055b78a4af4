export async function main(tally: any, announcement: string) {
  if (!tally.done) throw new Error("Round 2: fewer than two approvals count after four answers");
  return {
    window: tally.counted.map((a: any) => a.window).find(Boolean) ?? "now",
    by: tally.counted.map((a: any) => a.by),
    announcement,
  };
}
