export function main(month: string) {
  if (month === "dec") throw new Error("the year is closed");
  return { next: `${month}:0` };
}
