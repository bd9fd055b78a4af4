export function main(row: string) {
  return { ok: row.includes("@"), email: row.trim().toLowerCase() };
}
