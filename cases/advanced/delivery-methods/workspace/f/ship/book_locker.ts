export function main(order: string, locker: string) {
  if (locker === "box-busy") throw new Error("the locker is full");
  if (locker === "box-dark") throw new Error("the locker is offline");
  return { tracking: `in-${locker}` };
}
