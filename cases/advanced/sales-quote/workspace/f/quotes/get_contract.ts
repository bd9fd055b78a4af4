export function main(id: string) {
  if (id !== "k1" && id !== "k2") throw new Error("no such contract");
  return { percent: id === "k1" ? 10 : 7 };
}
