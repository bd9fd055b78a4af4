export function main(cursor: string | null) {
  if (cursor === "expired") throw new Error("unknown cursor");
  if (cursor === "old") return { emails: ["ed@x.io"], next: "expired" };
  const pages = [["Ada@x.io"], ["bad", "ada@x.io"], [], ["bo@x.io", "bad"], ["cy@x.io"], ["di@x.io", "CY@x.io", "di@X.io"]];
  const at = cursor ? Number(cursor.slice(1)) : 0;
  return { emails: pages[at], next: at + 1 < pages.length ? `p${at + 1}` : null };
}
