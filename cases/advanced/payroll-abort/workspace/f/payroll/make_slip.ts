export function main(month: string, employee: string) {
  if (employee === "new") throw new Error("no tax code");
  return { slip: `slip-${employee}` };
}
