export async function main(mailbox: string) {
  const mails: Record<string, string[]> = { paper: ["blurred", "m1"], mixed: ["bare", "huge", "twice", "pinned", "m2"], quiet: [], late: ["m1", "bare", "twice", "huge"], odd: ["spam", "last"] };
  if (!mails[mailbox]) throw new Error("no such mailbox");
  return mails[mailbox];
}
