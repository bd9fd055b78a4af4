export function main(cursor: string) {
  if (!cursor) throw new Error("no such cursor");
  const [month, at] = cursor.split(":");
  const pages = { jan: [["ada"], ["new"], [], [], [], ["bo"], ["cy"]], feb: [["ada", "shut-1", "shut-2"]], mar: [["ada"], null], apr: [["new"]], may: [["shut-9"], ["ada", "shut-10"]], jun: [["bo"], ["shut-3"]], jul: [["bo"], ["ada"]] }[month]!;
  const employees = pages[Number(at)];
  if (!employees) throw new Error("the directory is down");
  return { employees, next: Number(at) + 1 < pages.length ? `${month}:${Number(at) + 1}` : null };
}
