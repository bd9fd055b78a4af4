export function main(record: string, system: string) {
  if (record === "rec-odd" && system !== "bank") throw new Error(`${system} refused`);
  return { ok: true };
}
