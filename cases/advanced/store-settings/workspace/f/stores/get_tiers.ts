export function main(buyers: string[]) {
  return Object.fromEntries(buyers.map((b) => [b, ["Ada", "Eve"].includes(b) ? "gold" : "basic"]));
}
