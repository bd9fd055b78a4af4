export async function main(dock: string, labels: string[]) {
  if (labels.join() === "hired-1/p1") throw new Error("the warehouse is closed");
  return { told: dock };
}
