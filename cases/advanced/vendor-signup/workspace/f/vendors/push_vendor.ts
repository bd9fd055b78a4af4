export function main(record: string, system: string) {
  if (record === "rec-odd" && system !== "bank") throw new Error(`${system} refused`);
  if (record === "rec-nil" && system === "bank") throw new Error("bank refused");
  return { ok: true };
}
